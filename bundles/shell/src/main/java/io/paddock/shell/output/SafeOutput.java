package io.paddock.shell.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.paddock.api.Printable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns whatever a command writes into text with no control codes but line ends and tabs. */
public final class SafeOutput extends OutputStream {
    private static final Pattern BETWEEN_LAYOUT = Pattern.compile("[^\\t\\n]+");

    /** Takes the text. It may block. */
    @FunctionalInterface
    public interface Sink {
        void accept(String text) throws IOException;
    }

    private final Sink sink;
    private final CharsetDecoder decoder = UTF_8.newDecoder().onMalformedInput(CodingErrorAction.REPLACE);
    private final ByteBuffer undecoded = ByteBuffer.allocate(8192);
    private volatile boolean closed;
    private volatile boolean midLine;

    public SafeOutput(Sink sink) {
        this.sink = sink;
    }

    /** Whether the last text lacked a line end. */
    public boolean isMidLine() {
        return midLine;
    }

    @Override
    public void write(int b) throws IOException {
        write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
        for (int done = 0; done < length; ) {
            if (closed) {
                throw new IOException("The command has been stopped");
            }
            int count = Math.min(length - done, undecoded.remaining());
            undecoded.put(bytes, offset + done, count).flip();
            done += count;
            var text = CharBuffer.allocate(undecoded.remaining());
            decoder.decode(undecoded, text, false);
            undecoded.compact();
            emit(text.flip().toString().replace("\r\n", "\n"));
        }
    }

    private void emit(String text) throws IOException {
        if (!text.isEmpty()) {
            sink.accept(BETWEEN_LAYOUT
                    .matcher(text)
                    .replaceAll(run -> Matcher.quoteReplacement(Printable.of(run.group()))));
            midLine = !text.endsWith("\n");
        }
    }

    @Override
    public void close() {
        closed = true;
    }
}
