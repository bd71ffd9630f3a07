package io.paddock.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.drill.Folders;
import io.paddock.drill.Ports;
import io.paddock.drill.Probe;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EnsembleTest {
    @Test
    void aScriptRunsDrillsAndLeavesNothingBehind(@TempDir Path folder) throws Exception {
        Path script = Files.writeString(folder.resolve("drill"), """
                kill leader\r
                wait
                # Comment
                restart 1
                restart 2
                restart 3
                wait
                isolate leader
                wait
                heal
                wait
                kill 4
                help
                """);
        try (var drill = new Launched(Launched.paddock("ensemble", "3").redirectInput(script.toFile()))) {
            drill.await("is killed");
            drill.await("is isolated");
            assertThat(drill.exitStatus()).isEqualTo(1);

            List<String> rows = drill.lines("zoo.cfg");
            assertThat(states(rows, 0)).containsExactly("follower", "follower", "leader");
            assertThat(states(rows, 1)).containsExactly("down", "follower", "leader");
            assertThat(states(rows, 3)).contains("follower", "leader").anyMatch(state -> state.endsWith(", isolated"));
            assertThat(states(rows, 4)).containsExactly("follower", "follower", "leader");
            assertThat(drill.output()).endsWith("No member is 4. Name one from 1 to 3, or a role that status shows");
            for (String row : rows.subList(12, 15)) {
                assertThat(ProcessHandle.of(Long.parseLong(cell(row, 4)))).isEmpty();
                assertThat(Path.of(cell(row, 5)).getParent().getParent()).doesNotExist();
            }
        }
    }

    @Test
    void noMemberOutlivesAKilledLauncher() throws Exception {
        try (var drill = new Launched(Launched.paddock("ensemble", "1"))) {
            String row = drill.await("zoo.cfg");
            int port = Integer.parseInt(cell(row, 3).replaceFirst(".*:", ""));
            try (var client = new Socket(Ports.LOOPBACK, port)) {
                Probe.ask(new InetSocketAddress(Ports.LOOPBACK, port), "ruok");
                drill.handle().destroyForcibly();
                client.setSoTimeout(5_000);
                assertThat(client.getInputStream().read()).isEqualTo(-1);
            }
            Folders.delete(Path.of(cell(row, 5)).getParent().getParent());
        }
    }

    @Test
    void aBadSettingIsReportedInTheServersWords() throws Exception {
        try (var drill = new Launched(Launched.paddock("ensemble", "1", "tickTime=soon"))) {
            assertThat(drill.exitStatus()).isEqualTo(1);
            assertThat(drill.output()).contains("Member 1 has ended", "tickTime=soon");
        }
    }

    private static List<String> states(List<String> rows, int table) {
        return rows.subList(table * 3, table * 3 + 3).stream()
                .map(row -> cell(row, 1))
                .sorted()
                .toList();
    }

    private static String cell(String row, int column) {
        return row.split(" {2,}", -1)[column];
    }
}
