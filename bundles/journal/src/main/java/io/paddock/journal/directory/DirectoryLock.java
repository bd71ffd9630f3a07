package io.paddock.journal.directory;

import io.paddock.api.storage.DurableFiles;
import io.paddock.journal.Failures;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Keeps other servers out of a directory. The system drops the lock when the process ends, however it ends. */
public final class DirectoryLock {
    private DirectoryLock() {}

    /** Creates the paddock folders, and locks them until closed. */
    public static Closeable take(Layout layout) throws IOException {
        Closeable data = take("dataDir", layout.dataDir());
        try {
            if (Files.exists(layout.dataLogDir()) && Files.isSameFile(layout.dataDir(), layout.dataLogDir())) {
                return data;
            }
            Closeable log = take("dataLogDir", layout.dataLogDir());
            return () -> {
                try (data) {
                    log.close();
                }
            };
        } catch (IOException e) {
            try (data) {
                throw e;
            }
        }
    }

    private static Closeable take(String setting, Path directory) throws IOException {
        Path folder = Layout.folderIn(directory);
        FileChannel channel;
        try {
            DurableFiles.createDirectory(folder);
            channel = DurableFiles.openForWriting(folder.resolve("storage.lock"));
        } catch (IOException e) {
            throw new IOException(
                    "Cannot write in " + folder + ": " + Failures.describe(e) + ". Set " + setting
                            + " to a directory that this user can write in.",
                    e);
        }
        boolean locked = false;
        try {
            locked = tryLock(channel);
        } finally {
            if (!locked) {
                channel.close();
            }
        }
        if (!locked) {
            throw new IOException(
                    "Another server is using " + folder + ". Stop it, or give this one a " + setting + " of its own.");
        }
        return channel;
    }

    private static boolean tryLock(FileChannel channel) throws IOException {
        try {
            return channel.tryLock() != null;
        } catch (OverlappingFileLockException heldInThisProcess) {
            return false;
        }
    }
}
