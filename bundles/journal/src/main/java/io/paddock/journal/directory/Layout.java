package io.paddock.journal.directory;

import io.paddock.journal.DamagedDataException;
import io.paddock.journal.Manifests;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Where the data is and who keeps it.
 *
 * @param dataLogDir the same as {@code dataDir}, unless the log has a directory of its own
 */
public record Layout(Path dataDir, Path dataLogDir, String snapshotProvider, String logProvider) {
    public static Path folderIn(Path directory) {
        return directory.resolve("paddock");
    }

    static boolean isProviderFolder(Path path) {
        return path.getFileName().toString().matches("(log|snapshots)-[a-z0-9-]+");
    }

    public Layout with(String snapshots, String log) {
        return new Layout(dataDir, dataLogDir, snapshots, log);
    }

    /** With the providers that the manifest names. Without a manifest, these, unless another has data. */
    public Layout asHeld() throws IOException {
        Manifests.Holders holders = Manifests.holders(new ManifestFile(manifest()));
        if (holders != null) {
            return with(holders.snapshots(), holders.log());
        }
        List<Path> own = List.of(log().getFileName(), snapshots().getFileName());
        for (Path folder : folders()) {
            for (Path other : Trees.children(folder)) {
                if (isProviderFolder(other)
                        && !own.contains(other.getFileName())
                        && !Trees.children(other).isEmpty()) {
                    throw new DamagedDataException(manifest() + " is missing, yet there is data in " + other);
                }
            }
        }
        return this;
    }

    /** The paddock folders: one, or two. */
    public List<Path> folders() {
        return Stream.of(dataDir, dataLogDir).distinct().map(Layout::folderIn).toList();
    }

    public Path manifest() {
        return folderIn(dataDir).resolve("manifest");
    }

    public Path snapshots() {
        return snapshots(snapshotProvider);
    }

    public Path snapshots(String provider) {
        return folderIn(dataDir).resolve("snapshots-" + provider);
    }

    public Path log() {
        return log(logProvider);
    }

    public Path log(String provider) {
        return folderIn(dataLogDir).resolve("log-" + provider);
    }
}
