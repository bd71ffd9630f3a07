package io.paddock.launcher.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.paddock.api.Printable;
import io.paddock.api.platform.Halt;
import io.paddock.launcher.command.Failure;
import io.paddock.shell.link.Frame;
import io.paddock.shell.link.Frame.Kind;
import io.paddock.shell.link.ShellSocket;
import java.io.Closeable;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.ConnectException;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;

/** The launcher's end of the shell's socket. Output is printed as it comes, by a thread of its own. */
public final class ShellConnection implements Closeable {
    /** The exit status when no shell can be reached, which tells it from a command's failure. */
    public static final int UNREACHABLE = 3;

    private final SocketChannel socket;
    private final BlockingQueue<Optional<Frame>> answers = new LinkedBlockingQueue<>();
    private volatile boolean outputClosed;
    private boolean leaving;

    ShellConnection(ShellSocket address) {
        try {
            socket = address.connect();
        } catch (IOException e) {
            throw new Failure(UNREACHABLE, explain(address, e));
        }
    }

    private static String explain(ShellSocket address, IOException cause) {
        String path = Printable.of(address.path().toString());
        if (cause instanceof ConnectException || Files.notExists(address.path())) {
            return "No server listens at " + path
                    + ". Start one, with the shell feature, or name its settings file with --config";
        }
        return "Cannot open " + path + ", which only the server's user may: "
                + Printable.of(String.valueOf(cause.getMessage()));
    }

    /** Starts printing. {@code notices} takes the lines that belong to no command, such as watch events. */
    void listen(Consumer<String> notices) {
        var reader = new Thread(() -> read(notices), "paddock-shell-reader");
        reader.setDaemon(true);
        reader.start();
    }

    private void read(Consumer<String> notices) {
        // The real streams: in a server's own process, System.out is the log's.
        var out = new FileOutputStream(FileDescriptor.out);
        var err = new FileOutputStream(FileDescriptor.err);
        try {
            while (!outputClosed) {
                Frame frame = Frame.readFrom(socket);
                switch (frame.kind()) {
                    case OUT -> print(out, frame);
                    case ERR -> print(err, frame);
                    case NOTICE -> notices.accept(frame.text());
                    default -> answers.add(Optional.of(frame));
                }
            }
        } catch (IOException closed) {
            // The next request, or the one that waits, finds out.
        } finally {
            answers.add(Optional.empty());
        }
    }

    private void print(OutputStream stream, Frame frame) {
        try {
            stream.write(frame.text().getBytes(UTF_8));
        } catch (IOException e) {
            outputClosed = true;
        }
    }

    /** Runs a command to its end, and returns its exit status. */
    int run(Frame command) throws IOException, InterruptedException {
        return statusOf(ask(command));
    }

    /** Waits for the end of the oldest command that was {@linkplain #post posted}, and returns its exit status. */
    int awaitStatus() throws InterruptedException {
        return statusOf(awaitAnswer());
    }

    private int statusOf(Frame answer) {
        String status = answer.text();
        leaving = status.equals(Frame.EXIT);
        return leaving ? 0 : Integer.parseInt(status);
    }

    /** Whether the last command was {@code exit}. */
    boolean isLeaving() {
        return leaving;
    }

    Frame ask(Frame request) throws IOException, InterruptedException {
        post(request);
        return awaitAnswer();
    }

    /** Sends a request, unless the shell has closed, which the wait for its answer then reports. */
    void post(Frame request) throws IOException {
        if (!answers.contains(Optional.<Frame>empty())) {
            send(request);
        }
    }

    private Frame awaitAnswer() throws InterruptedException {
        Optional<Frame> answer = answers.take();
        if (answer.isPresent()) {
            return answer.get();
        }
        answers.add(answer);
        throw outputClosed
                ? new Failure(Halt.FAILED, "Cannot write the rest of the output")
                : new Failure(UNREACHABLE, "The server has closed the shell");
    }

    synchronized void send(Frame frame) throws IOException {
        frame.writeTo(socket);
    }

    /** Any thread may call this. */
    void interrupt() {
        try {
            send(new Frame(Kind.INTERRUPT, ""));
        } catch (IOException closed) {
            // Then no command runs.
        }
    }

    /** Waits until the server has ended the shell's sessions, so that its ephemerals are gone. */
    @Override
    public void close() throws IOException {
        try (socket) {
            if (!answers.contains(Optional.<Frame>empty())) {
                socket.shutdownOutput();
                answers.poll(5, SECONDS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
