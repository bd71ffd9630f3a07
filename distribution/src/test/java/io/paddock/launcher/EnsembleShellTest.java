package io.paddock.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class EnsembleShellTest {
    @Test
    void anOperatorSeesDifferencesMovesTheLeaderAndChangesTheMembership() throws Exception {
        try (var drill = new Launched(Launched.paddock("ensemble", "3", "reconfigEnabled=true"))) {
            Path follower = config(drill.await("follower", "zoo.cfg"));
            Path other = config(drill.await("follower", "zoo.cfg"));
            String id = follower.getParent().getFileName().toString();
            String otherId = other.getParent().getFileName().toString();
            try (var shell = new AttachedShell(follower)) {
                shell.ok("feature:uninstall digest");
                while (!shell.ok("ensemble:status").matches("(?s).*aclSchemes digest +\\d, \\d +" + id + "\n.*")) {
                    Thread.sleep(20);
                }
                assertThat(shell.ok("ensemble:transfer " + id)).isEqualTo("Member " + id + " leads");
                assertThat(shell.ok("ensemble:status --json")).contains("\"role\":\"leader\",\"leader\":" + id);
                assertThat(shell.fails("ensemble:remove 9")).isEqualTo("There is no member 9");

                String line = Files.readAllLines(other).stream()
                        .filter(setting -> setting.startsWith("server." + otherId))
                        .findFirst()
                        .orElseThrow();
                assertThat(shell.fails("ensemble:add " + line)).contains("needs the quotes");
                assertThat(shell.ok("ensemble:remove " + otherId))
                        .contains("server." + id)
                        .doesNotContain("server." + otherId);
                assertThat(shell.ok("ensemble:add '" + line + "'")).contains("server." + otherId);
            }
            drill.handle().destroy();
            drill.exitStatus();
            assertThat(follower).doesNotExist();
        }
    }

    private static Path config(String row) {
        return Path.of(row.replaceFirst(".* (\\S+zoo.cfg) .*", "$1"));
    }
}
