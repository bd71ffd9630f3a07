package io.paddock.shell.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.List;

/** One message on the shell's socket. Its parts are separated by NUL. */
public record Frame(Kind kind, String text) {
    private static final int MAX_BYTES = 16 << 20;
    private static final int HEADER_BYTES = 1 + Integer.BYTES;

    /** Requests are answered in order, and an answer ends with {@link #DONE} or {@link #CANDIDATES}. */
    public enum Kind {
        /** From now on, every {@code zk:} command bypasses ACLs. It has no answer. */
        SUPER('s'),
        /** A line for Gogo. */
        LINE('l'),
        /** The same, of a script. It may be sent ahead, and is not run or answered once one before it has failed. */
        SCRIPT_LINE('L'),
        /** A command and its arguments, to be taken as they are. */
        WORDS('w'),
        /** The line before the word at the cursor, and that word. */
        COMPLETE('c'),
        /** Stops the running command. It has no answer of its own. */
        INTERRUPT('i'),
        /** Asks for a backup, which comes as {@link #DATA}. */
        BACKUP('b'),
        /** Asks for the mode that {@code srvr} gives. It is the text of {@link #DONE}, and empty if nobody is served. */
        MODE('m'),
        /** Bytes, in base64. */
        DATA('B'),
        OUT('O'),
        ERR('E'),
        /** A line that may come at any time, such as a watch event. */
        NOTICE('N'),
        /** The exit status, or {@code exit} if the user has asked to leave. */
        DONE('D'),
        CANDIDATES('C');

        private final char code;

        Kind(char code) {
            this.code = code;
        }

        private static Kind of(byte code) throws IOException {
            for (Kind kind : values()) {
                if (kind.code == code) {
                    return kind;
                }
            }
            throw new IOException("the other end does not speak the shell's protocol");
        }
    }

    public static final String EXIT = "exit";

    /** The exit status of a command that Ctrl-C has stopped. */
    public static final int INTERRUPTED = 130;

    public static Frame of(Kind kind, List<String> parts) {
        return new Frame(kind, String.join("\0", parts));
    }

    public List<String> parts() {
        return text.isEmpty() ? List.of() : List.of(text.split("\0", -1));
    }

    public void writeTo(SocketChannel socket) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        requireSize(bytes.length);
        var frame = ByteBuffer.allocate(HEADER_BYTES + bytes.length);
        frame.put((byte) kind.code).putInt(bytes.length).put(bytes).flip();
        while (frame.hasRemaining()) {
            socket.write(frame);
        }
    }

    public static Frame readFrom(SocketChannel socket) throws IOException {
        ByteBuffer header = read(socket, HEADER_BYTES);
        byte code = header.get();
        Kind kind = Kind.of(code);
        return new Frame(
                kind, UTF_8.decode(read(socket, requireSize(header.getInt()))).toString());
    }

    private static int requireSize(int bytes) throws IOException {
        if (bytes < 0 || bytes > MAX_BYTES) {
            throw new IOException("a command may have at most " + MAX_BYTES + " bytes");
        }
        return bytes;
    }

    // The streams of java.nio.channels.Channels share a lock, so a read through them would hold up writes.
    private static ByteBuffer read(SocketChannel socket, int length) throws IOException {
        var bytes = ByteBuffer.allocate(length);
        while (bytes.hasRemaining()) {
            if (socket.read(bytes) < 0) {
                throw new EOFException();
            }
        }
        return bytes.flip();
    }
}
