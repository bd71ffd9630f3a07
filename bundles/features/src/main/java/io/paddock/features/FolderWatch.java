package io.paddock.features;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Tells which drop-ins have changed, once they have stopped changing. */
final class FolderWatch {
    private final Path folder;
    private Map<String, Stamp> lastSeen = Map.of();
    private final Map<String, Stamp> reported = new HashMap<>();
    private boolean stirring;

    private record Stamp(
            long size, FileTime modified, @Nullable Object identity) {}

    FolderWatch(Path folder) {
        this.folder = folder;
    }

    /** The names of all files there now. Later polls report what differs from these. */
    Set<String> begin() throws IOException {
        lastSeen = scan();
        reported.clear();
        reported.putAll(lastSeen);
        return new TreeSet<>(lastSeen.keySet());
    }

    /** The names added, replaced or deleted that look the same as at the poll before. */
    Set<String> poll() throws IOException {
        Map<String, Stamp> now = scan();
        var changed = new TreeSet<>(now.keySet());
        changed.addAll(reported.keySet());
        changed.removeIf(name -> Objects.equals(now.get(name), reported.get(name))
                || !Objects.equals(now.get(name), lastSeen.get(name)));
        changed.forEach(name -> reported.compute(name, (unused, old) -> now.get(name)));
        stirring = !now.equals(lastSeen);
        lastSeen = now;
        return changed;
    }

    boolean isStirring() {
        return stirring;
    }

    private Map<String, Stamp> scan() throws IOException {
        var stamps = new HashMap<String, Stamp>();
        try (var files = Files.newDirectoryStream(
                folder, file -> DropIn.isCandidate(file.getFileName().toString()))) {
            for (Path file : files) {
                try {
                    var attributes = Files.readAttributes(file, BasicFileAttributes.class);
                    if (attributes.isRegularFile()) {
                        stamps.put(
                                file.getFileName().toString(),
                                new Stamp(attributes.size(), attributes.lastModifiedTime(), attributes.fileKey()));
                    }
                } catch (NoSuchFileException deletedMeanwhile) {
                    stamps.remove(file.getFileName().toString());
                }
            }
        }
        return stamps;
    }
}
