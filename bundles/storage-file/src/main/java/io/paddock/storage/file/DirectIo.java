package io.paddock.storage.file;

import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.util.Set;

/**
 * Writing past the system's cache. A log is seldom read, and filling the cache with it takes several times the CPU of
 * the write itself. Offsets, lengths and buffers must then be aligned to blocks.
 */
final class DirectIo {
    static final int BLOCK_BYTES = 4096;

    /** On these, a read through the cache is known to see what was written past it. */
    private static final Set<String> FILE_SYSTEMS = Set.of("ext4", "xfs");

    private DirectIo() {}

    static boolean suits(Path directory) {
        try {
            FileStore store = Files.getFileStore(directory);
            return FILE_SYSTEMS.contains(store.type()) && BLOCK_BYTES % store.getBlockSize() == 0;
        } catch (IOException | UnsupportedOperationException unknown) {
            return false;
        }
    }

    /** Where this Java or this mount refuses, the same blocks go through the cache. */
    static FileChannel openForWriting(Path existing) throws IOException {
        try {
            // By name, since not every OSGi container exports its package.
            Class<?> options = ClassLoader.getPlatformClassLoader().loadClass("com.sun.nio.file.ExtendedOpenOption");
            return FileChannel.open(
                    existing, WRITE, (OpenOption) options.getField("DIRECT").get(null));
        } catch (ReflectiveOperationException | UnsupportedOperationException | IOException refused) {
            return FileChannel.open(existing, WRITE);
        }
    }

    static ByteBuffer newBuffer(int bytes) {
        return ByteBuffer.allocateDirect(bytes + BLOCK_BYTES)
                .alignedSlice(BLOCK_BYTES)
                .slice(0, bytes);
    }
}
