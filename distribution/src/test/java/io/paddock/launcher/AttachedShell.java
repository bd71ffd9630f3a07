package io.paddock.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.launcher.command.SettingsFile;
import io.paddock.shell.link.Frame;
import io.paddock.shell.link.Frame.Kind;
import io.paddock.shell.link.ShellSocket;
import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A shell that talks to the socket itself, which is quicker than starting a launcher for each line. */
final class AttachedShell implements AutoCloseable {
    record Result(String status, String out, String err) {}

    private final SocketChannel socket;
    final List<String> notices = new ArrayList<>();

    AttachedShell(Path settings) throws IOException {
        socket = ShellSocket.of(SettingsFile.at(settings).folder()).connect();
    }

    /** The output of a line that must succeed. */
    String ok(String line) throws IOException {
        Result result = run(line);
        assertThat(result.status()).as("%s: %s", line, result).isEqualTo("0");
        return result.out().stripTrailing();
    }

    /** The one line of complaint of a line that must fail. */
    String fails(String line) throws IOException {
        Result result = run(line);
        assertThat(result.status()).as("%s: %s", line, result).isIn("1", "2");
        assertThat(result.err()).hasLineCount(1);
        return result.err().strip();
    }

    Result run(String line) throws IOException {
        send(Kind.LINE, line);
        return finish();
    }

    List<String> complete(String before, String word) throws IOException {
        send(Kind.COMPLETE, before + "\0" + word);
        return next().parts();
    }

    void send(Kind kind, String text) throws IOException {
        new Frame(kind, text).writeTo(socket);
    }

    Frame next() throws IOException {
        return Frame.readFrom(socket);
    }

    Result finish() throws IOException {
        var out = new StringBuilder();
        var err = new StringBuilder();
        while (true) {
            Frame frame = next();
            switch (frame.kind()) {
                case OUT -> out.append(frame.text());
                case ERR -> err.append(frame.text());
                case NOTICE -> notices.add(frame.text());
                default -> {
                    return new Result(frame.text(), out.toString(), err.toString());
                }
            }
        }
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
