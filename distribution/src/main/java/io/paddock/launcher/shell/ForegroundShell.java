package io.paddock.launcher.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.paddock.api.platform.Halt;
import io.paddock.config.routing.ServerFolder;
import io.paddock.launcher.command.Failure;
import io.paddock.launcher.command.Terminals;
import io.paddock.shell.link.ShellSocket;
import java.io.ByteArrayOutputStream;
import java.io.IOError;
import java.io.IOException;
import java.io.PrintStream;
import org.jspecify.annotations.Nullable;

/** The shell of {@code run --shell}. It attaches as any other does, and the log is printed above its prompt. */
public final class ForegroundShell {
    private final PrintStream console = System.out;
    private volatile @Nullable ShellPrompt prompt;

    /** Call it before the log is set up, which keeps the {@code System.out} that it finds. */
    public ForegroundShell() {
        if (!Terminals.isPresent()) {
            throw new Failure(Halt.BAD_SETTINGS, "--shell needs a terminal. Leave it out, and use: paddock shell");
        }
        System.setOut(new PrintStream(new LogLines(), true, UTF_8));
    }

    /** Opens the prompt on a thread of its own, once the server's socket is there. */
    public void open(ServerFolder folder) {
        var thread = new Thread(() -> attach(folder), "paddock-prompt");
        thread.setDaemon(true);
        thread.start();
    }

    private void attach(ServerFolder folder) {
        try (var server = connect(ShellSocket.of(folder));
                var opened = new ShellPrompt(server, folder)) {
            prompt = opened;
            opened.run(false);
        } catch (IOException | InterruptedException | Failure e) {
            console.println("paddock: " + e.getMessage());
        } catch (IOError stopping) {
            // JLine gives the terminal back when the process ends, and so breaks off the read.
            return;
        } finally {
            prompt = null;
        }
        console.println("The server carries on. Ctrl-C stops it, and \"paddock shell\" attaches again.");
    }

    private static ShellConnection connect(ShellSocket socket) throws InterruptedException {
        long deadline = System.nanoTime() + SECONDS.toNanos(30);
        while (true) {
            try {
                return new ShellConnection(socket);
            } catch (Failure notYet) {
                if (System.nanoTime() - deadline > 0) {
                    throw notYet;
                }
                Thread.sleep(20);
            }
        }
    }

    private final class LogLines extends ByteArrayOutputStream {
        @Override
        public synchronized void flush() {
            String text = toString(UTF_8);
            if (text.endsWith("\n")) {
                reset();
                ShellPrompt showing = prompt;
                if (showing == null) {
                    console.print(text);
                } else {
                    showing.show(text);
                }
            }
        }
    }
}
