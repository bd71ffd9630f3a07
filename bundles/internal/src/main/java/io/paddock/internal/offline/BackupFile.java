package io.paddock.internal.offline;

import static java.util.Objects.requireNonNull;

import io.paddock.api.Printable;
import io.paddock.api.Zxid;
import io.paddock.api.storage.DurableFiles;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.function.BiConsumer;

/** A backup's place: a file, or the standard stream if its name is {@code -}. */
public record BackupFile(String name) {
    public boolean isStandardStream() {
        return name.equals("-");
    }

    /** See {@link Backup#read}. */
    public Backup read(BiConsumer<byte[], byte[]> records, Progress progress) throws IOException {
        if (isStandardStream()) {
            return Backup.read(System.in, "The input", records, progress);
        }
        if (Files.notExists(Path.of(name)) || Files.isDirectory(Path.of(name))) {
            throw new IOException("There is no file " + name + ".");
        }
        try (InputStream in = new FileInputStream(name)) {
            return Backup.read(in, name, records, progress);
        }
    }

    /** The file appears whole or not at all, and only its owner can read it. It replaces nothing but a backup. */
    public Backup write(Source source) throws IOException {
        if (isStandardStream()) {
            return source.writeTo(new FileOutputStream(FileDescriptor.out));
        }
        Path file = target();
        Path folder = requireNonNull(file.getParent());
        Path draft = Files.createTempFile(folder, ".paddock-backup-", DurableFiles.UNFINISHED);
        draft.toFile().deleteOnExit();
        try (FileChannel channel = DurableFiles.openForWriting(draft)) {
            Backup backup = source.writeTo(Channels.newOutputStream(channel));
            channel.force(true);
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            DurableFiles.syncDirectory(folder);
            return backup;
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** Says that the backup is done, on standard error if standard output has the backup itself. */
    public void announce(Backup backup) {
        String place = isStandardStream() ? "standard output" : Printable.of(name);
        (isStandardStream() ? System.err : System.out)
                .println("Backed up zxid " + Zxid.toString(backup.zxid()) + " to " + place);
    }

    private Path target() throws IOException {
        Path file = Path.of(name).toAbsolutePath();
        if (Files.exists(file)) {
            if (!Files.isRegularFile(file) || !isBackupOrEmpty(file)) {
                throw new IOException(name + " exists and is not a backup, so it is left alone. Name another file.");
            }
            return file.toRealPath();
        }
        if (!Files.isDirectory(requireNonNull(file.getParent()))) {
            throw new IOException("There is no folder " + file.getParent() + ".");
        }
        return file;
    }

    private static boolean isBackupOrEmpty(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] start = in.readNBytes(Integer.BYTES);
            return start.length == 0
                    || (start.length == Integer.BYTES && ByteBuffer.wrap(start).getInt() == Backup.MAGIC);
        }
    }

    /** Writes a backup's bytes. */
    @FunctionalInterface
    public interface Source {
        Backup writeTo(OutputStream out) throws IOException;
    }
}
