package io.paddock.transport.netty;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.Optional;

/** A connection's first four bytes, which are a four-letter word or the length of its first frame. */
final class Opening {
    private static final int TLS_HANDSHAKE = 0x1603;

    private final byte[] bytes = new byte[Integer.BYTES];
    private int count;

    /** Takes what it lacks from {@code input}, and says whether it is now whole. */
    boolean fill(ByteBuf input) {
        int taken = Math.min(bytes.length - count, input.readableBytes());
        input.readBytes(bytes, count, taken);
        count += taken;
        return count == bytes.length;
    }

    ByteBuf bytes() {
        return Unpooled.wrappedBuffer(bytes);
    }

    /** The bytes as text, if that is what they are. No frame is long enough for its length to pass as text. */
    Optional<String> word() {
        for (byte b : bytes) {
            if (b < ' ' || b > '~') {
                return Optional.empty();
            }
        }
        return Optional.of(new String(bytes, ISO_8859_1));
    }

    /** Whether a first length that is too large is rather the start of a TLS handshake. */
    static boolean looksLikeTls(int length) {
        return length >>> 16 == TLS_HANDSHAKE;
    }
}
