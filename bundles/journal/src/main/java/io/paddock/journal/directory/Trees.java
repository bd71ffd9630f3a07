package io.paddock.journal.directory;

import io.paddock.api.storage.DurableFiles;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Operations on a file, or on a folder with all that it holds. */
public final class Trees {
    private Trees() {}

    /** The entries of a folder; none if it is not one. */
    public static List<Path> children(Path folder) throws IOException {
        List<Path> children = new ArrayList<>();
        if (Files.isDirectory(folder)) {
            try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
                entries.forEach(children::add);
            }
        }
        return children;
    }

    public static long sizeOf(Path path) throws IOException {
        try {
            long bytes = Files.isDirectory(path) ? 0 : Files.size(path);
            for (Path child : children(path)) {
                bytes += sizeOf(child);
            }
            return bytes;
        } catch (NoSuchFileException justPurged) {
            return 0;
        }
    }

    /** Copies what {@code from} holds into the empty folder {@code to}. */
    public static void copy(Path from, Path to) throws IOException {
        for (Path child : children(from)) {
            copy(child, Files.copy(child, to.resolve(child.getFileName())));
        }
    }

    public static void empty(Path folder) throws IOException {
        for (Path child : children(folder)) {
            delete(child);
        }
    }

    /** Deletes durably, but not atomically. A link goes, and what it points to stays. */
    public static void delete(Path path) throws IOException {
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            empty(path);
        }
        DurableFiles.delete(path);
    }
}
