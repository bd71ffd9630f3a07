package io.paddock.journal.directory;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * A provider's folder, and the labels beside it. During a move both folders are labelled as spare. The one that the
 * manifest does not name is then deleted, by the move or else by the next start. No other folder ever is.
 */
public record ProviderFolder(Path path) {
    private static final String SPARE = "spare";

    /** The random id that pairs a log with its snapshots. */
    Label id() {
        return Label.on(path, "id");
    }

    /** Names the bundle that holds the data, so that the order in which bundles start cannot hand it to another. */
    public Label bundle() {
        return Label.on(path, "bundle");
    }

    private Label spare() {
        return Label.on(path, SPARE);
    }

    /** Empties this folder, to take over from {@code source}. */
    public void prepareMoveFrom(ProviderFolder source) throws IOException {
        if (spare().read() == null && !Trees.children(path).isEmpty()) {
            throw new IOException(path + " holds files that are not this server's data. Move them away");
        }
        for (ProviderFolder folder : List.of(this, source)) {
            folder.spare().write("This folder is deleted unless the manifest names its provider.");
        }
        Trees.delete(path);
        String id = source.id().read();
        if (id != null) {
            id().write(id);
        }
    }

    public void keep() throws IOException {
        spare().delete();
    }

    public void discard() throws IOException {
        Trees.delete(path);
        id().delete();
        bundle().delete();
        spare().delete();
    }

    /** Clears up after unfinished moves, once recovery has accepted the folders of {@code held}. */
    public static void sweep(Layout held) throws IOException {
        for (Path parent : held.folders()) {
            for (Path label : Trees.children(parent)) {
                String name = label.getFileName().toString();
                if (name.endsWith("." + SPARE)) {
                    new ProviderFolder(parent.resolve(name.substring(0, name.lastIndexOf('.')))).settle(held);
                }
            }
        }
    }

    private void settle(Layout held) throws IOException {
        // By name, since the two directories may be one under two paths.
        if (Stream.of(held.log(), held.snapshots())
                .anyMatch(folder -> folder.getFileName().equals(path.getFileName()))) {
            keep();
        } else if (Layout.isProviderFolder(path)) {
            discard();
        }
    }
}
