package io.paddock.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.launcher.shell.ShellConnection;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ForegroundShellTest {
    @Test
    void leavingTheShellLeavesTheServerRunning(@TempDir Path folder) throws Exception {
        Site site = Site.in(folder);
        try (var terminal = new PseudoTerminal("run", "--shell", site.settings().toString())) {
            terminal.atPrompt("watch /\r").expect("Watching").type("\003");
            terminal.atPrompt("exit\r").expect("The server carries on");
            try (var shell = new AttachedShell(site.settings())) {
                assertThat(shell.ok("ls /")).isEqualTo("zookeeper");
            }
            terminal.type("\003").expect("Paddock has stopped");
        }
        try (var late = new Launched(
                Launched.paddock("shell", "--config", site.settings().toString(), "ls"))) {
            assertThat(late.exitStatus()).isEqualTo(ShellConnection.UNREACHABLE);
            assertThat(late.output()).contains("No server listens");
        }
    }
}
