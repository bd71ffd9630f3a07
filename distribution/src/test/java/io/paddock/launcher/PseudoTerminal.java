package io.paddock.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import org.jline.terminal.Attributes;
import org.jline.terminal.Attributes.ControlChar;
import org.jline.terminal.Attributes.ControlFlag;
import org.jline.terminal.Attributes.LocalFlag;
import org.jline.terminal.Size;
import org.jline.terminal.impl.jni.JniNativePty;
import org.jline.terminal.impl.jni.JniTerminalProvider;

/** A process of {@code bin/paddock} whose controlling terminal is a real pseudo-terminal. */
final class PseudoTerminal implements AutoCloseable {
    private final JniNativePty pty = (JniNativePty) new JniTerminalProvider().open(cooked(), new Size(200, 50));
    private final Process process;
    private final StringBuilder screen = new StringBuilder();
    private int seen;

    PseudoTerminal(String... arguments) throws IOException {
        ProcessBuilder paddock = Launched.paddock(arguments);
        var command = new ArrayList<>(List.of("setsid", "sh", "-c", "exec \"$@\" <\"$0\" >\"$0\" 2>&1", pty.getName()));
        // A build that runs in the background inherits an ignored SIGINT, which a person's terminal does not have.
        command.addAll(List.of("env", "--default-signal=INT"));
        command.addAll(paddock.command());
        paddock.environment().put("TERM", "xterm");
        process = paddock.command(command).start();
    }

    private static Attributes cooked() {
        var attributes = new Attributes();
        attributes.setLocalFlags(EnumSet.of(LocalFlag.ISIG, LocalFlag.ICANON, LocalFlag.ECHO));
        attributes.setControlFlags(EnumSet.of(ControlFlag.CREAD, ControlFlag.CS8));
        attributes.setControlChar(ControlChar.VINTR, 3);
        attributes.setControlChar(ControlChar.VEOF, 4);
        return attributes;
    }

    /** Waits for the prompt, as a person would, and types. */
    PseudoTerminal atPrompt(String keys) throws Exception {
        return expect("paddock> ").type(keys);
    }

    PseudoTerminal type(String keys) throws IOException {
        pty.getMasterOutput().write(keys.getBytes(UTF_8));
        return this;
    }

    /** Waits for {@code text} to appear after all that was expected before. */
    PseudoTerminal expect(String text) throws Exception {
        long deadline = System.nanoTime() + SECONDS.toNanos(30);
        InputStream output = pty.getMasterInput();
        while (screen.indexOf(text, seen) < 0) {
            assertThat(System.nanoTime() < deadline)
                    .as("%s in:%n%s", text, screen)
                    .isTrue();
            var bytes = new byte[output.available()];
            if (bytes.length == 0) {
                Thread.sleep(10);
            } else {
                screen.append(new String(bytes, 0, output.read(bytes), UTF_8));
            }
        }
        seen = screen.indexOf(text, seen) + text.length();
        return this;
    }

    String screen() {
        return screen.toString();
    }

    int exitStatus() throws InterruptedException {
        assertThat(process.waitFor(30, SECONDS)).as("ends; so far:%n%s", screen).isTrue();
        return process.exitValue();
    }

    @Override
    public void close() throws IOException {
        process.destroyForcibly().onExit().join();
        pty.close();
    }
}
