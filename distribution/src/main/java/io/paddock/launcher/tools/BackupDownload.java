package io.paddock.launcher.tools;

import io.paddock.api.platform.Halt;
import io.paddock.internal.offline.Backup;
import io.paddock.internal.offline.Progress;
import io.paddock.launcher.command.Failure;
import io.paddock.shell.link.Frame;
import io.paddock.shell.link.Frame.Kind;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.SocketChannel;
import java.util.Base64;

/** A backup as it arrives over the shell's socket. Each part is passed on as it is read. */
final class BackupDownload extends InputStream {
    private final SocketChannel server;
    private final OutputStream copy;
    private ByteArrayInputStream part = new ByteArrayInputStream(new byte[0]);
    private boolean ended;

    private BackupDownload(SocketChannel server, OutputStream copy) {
        this.server = server;
        this.copy = copy;
    }

    /** Asks for a backup, and verifies it on its way to {@code out}. */
    static Backup copy(SocketChannel server, OutputStream out) throws IOException {
        new Frame(Kind.BACKUP, "").writeTo(server);
        return Backup.read(
                new BackupDownload(server, out),
                "What the server sent",
                (key, value) -> {},
                Progress.onStandardError());
    }

    @Override
    public int read() throws IOException {
        fill();
        return part.read();
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        fill();
        return part.read(bytes, offset, length);
    }

    private void fill() throws IOException {
        while (part.available() == 0 && !ended) {
            Frame frame = next();
            if (frame.kind() == Kind.DATA) {
                byte[] bytes = Base64.getDecoder().decode(frame.text());
                copy.write(bytes);
                part = new ByteArrayInputStream(bytes);
            } else if (frame.kind() != Kind.DONE) {
                System.err.println(frame.text());
            } else if (frame.text().equals("0")) {
                ended = true;
            } else {
                throw new Failure(Halt.FAILED, "No backup was made");
            }
        }
    }

    private Frame next() throws IOException {
        try {
            return Frame.readFrom(server);
        } catch (EOFException e) {
            throw new Failure(Halt.FAILED, "The server stopped before the backup was whole");
        }
    }
}
