package io.paddock.storage.file;

import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/**
 * The check in a frame's header. It lets a reader find the next frame after damage. The segment's random salt keeps
 * bytes that a client stored from passing for a frame.
 */
final class FrameCheck {
    /** A length, a key and the check. */
    static final int HEADER_BYTES = 16;

    private final CRC32C crc = new CRC32C();
    private final ByteBuffer fields = ByteBuffer.allocate(24);
    private final int salt;

    FrameCheck(int salt) {
        this.salt = salt;
    }

    int of(long offset, int length, long key) {
        fields.clear().putInt(salt).putLong(offset).putInt(length).putLong(key);
        crc.reset();
        crc.update(fields.array());
        return (int) crc.getValue();
    }
}
