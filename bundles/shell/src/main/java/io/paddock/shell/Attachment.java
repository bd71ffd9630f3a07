package io.paddock.shell;

import io.paddock.api.Printable;
import io.paddock.internal.monitor.Monitor;
import io.paddock.shell.command.Services;
import io.paddock.shell.command.Shell;
import io.paddock.shell.link.Frame;
import io.paddock.shell.link.Frame.Kind;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.SocketChannel;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import org.apache.felix.service.command.CommandProcessor;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One attached shell. A thread reads the socket, so that Ctrl-C is always heard, and another runs the commands. */
final class Attachment {
    private static final Logger LOG = LoggerFactory.getLogger(Attachment.class);
    private static final int UNWRITTEN_FRAMES = 4;

    private final SocketChannel socket;
    private final CommandProcessor gogo;
    private final Shell shell;
    private final Map<String, Object> variables = new HashMap<>();
    private final ExecutorService worker =
            Executors.newSingleThreadExecutor(task -> new Thread(task, "paddock-shell-command"));
    // An interrupt during a write would close the socket, so no command's thread writes to it.
    private final ExecutorService writer =
            Executors.newSingleThreadExecutor(task -> new Thread(task, "paddock-shell-output"));
    private final Semaphore roomForFrames = new Semaphore(UNWRITTEN_FRAMES);
    private @Nullable Execution latest;
    private boolean detached;
    private boolean scriptEnded;

    Attachment(SocketChannel socket, String user, CommandProcessor gogo, Services services) {
        this.socket = socket;
        this.gogo = gogo;
        this.shell = new Shell(user, services, this::notice);
    }

    /** Returns once the socket is closed, by either end, and the shell's sessions with it. */
    void serve() {
        // The socket closes last: the launcher waits for that, so that the shell's ephemerals are gone when it exits.
        try (socket;
                shell) {
            try {
                while (true) {
                    obey(Frame.readFrom(socket));
                }
            } finally {
                detach();
                worker.shutdownNow();
                writer.shutdown();
            }
        } catch (IOException e) {
            LOG.debug("A shell has detached: {}", e.toString());
        }
    }

    private void obey(Frame request) throws IOException {
        if (request.kind() == Kind.SUPER) {
            shell.becomeSuper();
        } else if (request.kind() == Kind.INTERRUPT) {
            interrupt();
        } else if (request.kind() == Kind.MODE) {
            send(new Frame(Kind.DONE, mode()));
        } else if (request.kind() == Kind.SCRIPT_LINE) {
            worker.execute(() -> continueScript(request));
        } else {
            Execution execution = execution();
            worker.execute(() -> answer(request, execution));
        }
    }

    private void continueScript(Frame line) {
        Execution execution = scriptEnded ? null : executionIfAttached();
        scriptEnded = execution == null || !answer(line, execution);
    }

    private synchronized @Nullable Execution executionIfAttached() {
        return detached ? null : execution();
    }

    private synchronized Execution execution() {
        if (latest == null || latest.isClosed()) {
            latest = new Execution(
                    gogo,
                    shell,
                    variables,
                    text -> send(new Frame(Kind.OUT, text)),
                    text -> send(new Frame(Kind.ERR, text)));
        }
        return latest;
    }

    private String mode() {
        return shell.services()
                .find(Monitor.class)
                .map(monitor -> monitor.status().mode())
                .filter(mode -> !mode.equals("looking"))
                .orElse("");
    }

    private synchronized void detach() {
        detached = true;
        interrupt();
    }

    private synchronized void interrupt() {
        if (latest != null) {
            latest.close();
        }
    }

    /** Returns whether the request succeeded. */
    private boolean answer(Frame request, Execution execution) {
        try {
            Frame answer;
            try {
                answer = carryOut(request, execution);
            } finally {
                execution.finish();
            }
            send(answer);
            return answer.text().equals("0");
        } catch (IOException | InterruptedException gone) {
            hangUp();
        } catch (RuntimeException | StackOverflowError e) {
            LOG.warn("A shell is closed after a failure", e);
            hangUp();
        }
        return false;
    }

    private Frame carryOut(Frame request, Execution execution) throws IOException, InterruptedException {
        if (request.kind() == Kind.COMPLETE) {
            List<String> parts = request.parts();
            return Frame.of(
                    Kind.CANDIDATES, new Completion(shell, execution.names()).candidates(parts.get(0), parts.get(1)));
        }
        if (request.kind() == Kind.BACKUP) {
            return new Frame(Kind.DONE, new BackupSender(shell, this::send).send() ? "0" : "1");
        }
        int status = request.kind() == Kind.WORDS ? execution.run(request.parts()) : execution.run(request.text());
        return new Frame(Kind.DONE, shell.isLeaving() ? Frame.EXIT : Integer.toString(status));
    }

    private void notice(String line) {
        try {
            send(new Frame(Kind.NOTICE, Printable.of(line)));
        } catch (IOException gone) {
            // There is nobody to tell.
        }
    }

    /** Only a few frames wait to be written, so that a slow terminal slows the command and nothing piles up. */
    private void send(Frame frame) throws IOException {
        try {
            roomForFrames.acquire();
            writer.execute(() -> write(frame));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        } catch (RejectedExecutionException e) {
            roomForFrames.release();
            throw new IOException("The shell has detached", e);
        }
    }

    private void write(Frame frame) {
        try {
            frame.writeTo(socket);
        } catch (IOException gone) {
            hangUp();
        } finally {
            roomForFrames.release();
        }
    }

    void hangUp() {
        try {
            socket.close();
        } catch (IOException e) {
            LOG.debug("Cannot close a shell's socket", e);
        }
    }
}
