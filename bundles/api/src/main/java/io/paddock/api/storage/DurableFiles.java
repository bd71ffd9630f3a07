package io.paddock.api.storage;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;

/** File operations that survive a power cut, on files that only the server's user can read. */
public final class DurableFiles {
    /** Ends the name of a file that {@link #replace} has not finished. After a crash, it may be deleted. */
    public static final String UNFINISHED = ".tmp";

    private DurableFiles() {}

    /** Opens a file for writing, and creates it if it is missing. */
    public static FileChannel openForWriting(Path file) throws IOException {
        return FileChannel.open(file, Set.of(CREATE, WRITE), permissions("rw-------"));
    }

    /** Creates a directory, if it is missing, and any missing parents, which get the usual permissions. */
    public static void createDirectory(Path directory) throws IOException {
        createDirectory(directory.toAbsolutePath(), permissions("rwx------"));
        // Whoever made it earlier may not have synced its name.
        syncParent(directory);
    }

    private static void createDirectory(Path directory, FileAttribute<?>... attributes) throws IOException {
        if (!Files.isDirectory(directory)) {
            createDirectory(requireNonNull(directory.getParent()), new FileAttribute<?>[0]);
            Files.createDirectories(directory, attributes);
            syncParent(directory);
        }
    }

    /** Gives {@code file} new bytes, atomically. */
    public static void replace(Path file, byte[] bytes) throws IOException {
        replace(file, channel -> write(channel, ByteBuffer.wrap(bytes), 0));
    }

    /** Gives {@code file} the bytes that {@code writer} writes, atomically. */
    public static void replace(Path file, Writer writer) throws IOException {
        Path unfinished = file.resolveSibling(file.getFileName() + UNFINISHED);
        Files.deleteIfExists(unfinished);
        try (FileChannel channel = openForWriting(unfinished)) {
            writer.writeTo(channel);
            channel.force(true);
        } catch (IOException | RuntimeException e) {
            Files.deleteIfExists(unfinished);
            throw e;
        }
        Files.move(unfinished, file, ATOMIC_MOVE);
        syncParent(file);
    }

    /** Removes a file, if it is there. */
    public static void delete(Path file) throws IOException {
        if (Files.deleteIfExists(file)) {
            syncParent(file);
        }
    }

    /** Writes all of {@code bytes} at {@code position}, without syncing. */
    public static void write(FileChannel channel, ByteBuffer bytes, long position) throws IOException {
        for (long at = position; bytes.hasRemaining(); ) {
            at += channel.write(bytes, at);
        }
    }

    /** Syncs the names in a directory. Without that, a power cut may undo a creation, a rename or a deletion. */
    public static void syncDirectory(Path directory) throws IOException {
        try (FileChannel channel = FileChannel.open(directory, READ)) {
            channel.force(true);
        }
    }

    private static void syncParent(Path file) throws IOException {
        syncDirectory(requireNonNull(file.toAbsolutePath().getParent()));
    }

    private static FileAttribute<?> permissions(String permissions) {
        return PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(permissions));
    }

    /** Fills a new file. */
    @FunctionalInterface
    public interface Writer {
        void writeTo(FileChannel channel) throws IOException;
    }
}
