package io.paddock.journal.directory;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.util.Objects.requireNonNull;

import io.paddock.api.storage.DurableFiles;
import io.paddock.journal.Manifests;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;

/**
 * Moves a member's files into the folder {@code set-aside}, and leaves a manifest that bars it from voting. A marker
 * file makes that atomic: once it exists, every start finishes the job. The directories must be locked.
 */
public final class SetAside {
    private static final String FOLDER = "set-aside";

    private final Layout layout;
    private final Label marker;

    public SetAside(Layout layout) {
        this.layout = layout;
        marker = new Label(Layout.folderIn(layout.dataDir()).resolve(FOLDER + ".pending"));
    }

    public Path folder() {
        return Layout.folderIn(layout.dataDir()).resolve(FOLDER);
    }

    /** One set is kept. It is the newest, unless the member has not got its history back since the one before. */
    public void run(String reason) throws IOException {
        if (marker.read() == null) {
            if (!Manifests.awaitsResync(new ManifestFile(layout.manifest()))) {
                for (Path folder : layout.folders()) {
                    Trees.delete(folder.resolve(FOLDER));
                }
            }
            marker.write(Instant.now() + " " + reason);
        }
        finish();
    }

    /** Completes what {@link #run} began, if anything. */
    public void finish() throws IOException {
        String reason = marker.read();
        if (reason == null) {
            return;
        }
        for (Path folder : layout.folders()) {
            Path aside = folder.resolve(FOLDER);
            DurableFiles.createDirectory(aside);
            for (Path file : Trees.children(folder)) {
                if (file.equals(layout.manifest()) || Layout.isProviderFolder(file)) {
                    move(file, aside);
                }
            }
        }
        var explanation = new Label(folder().resolve("reason"));
        if (explanation.read() == null) {
            explanation.write(reason);
        }
        Manifests.beginResync(new ManifestFile(layout.manifest()), layout.logProvider(), layout.snapshotProvider());
        marker.delete();
    }

    private static void move(Path file, Path aside) throws IOException {
        Path target = aside.resolve(file.getFileName());
        if (Files.exists(target)) {
            Trees.delete(file);
        } else {
            Files.move(file, target, ATOMIC_MOVE);
            DurableFiles.syncDirectory(aside);
            DurableFiles.syncDirectory(requireNonNull(file.getParent()));
        }
    }
}
