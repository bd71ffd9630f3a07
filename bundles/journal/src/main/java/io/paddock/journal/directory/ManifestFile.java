package io.paddock.journal.directory;

import static java.util.Objects.requireNonNull;

import io.paddock.api.storage.DurableFiles;
import io.paddock.journal.ManifestStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The manifest in a file. */
public final class ManifestFile implements ManifestStore {
    private final Path file;

    public ManifestFile(Path file) {
        this.file = file;
    }

    @Override
    public byte @Nullable [] read() throws IOException {
        try {
            byte[] bytes = Files.readAllBytes(file);
            // A killed process may have renamed it without syncing the name, and the server is about to rely on it.
            DurableFiles.syncDirectory(requireNonNull(file.getParent()));
            return bytes;
        } catch (NoSuchFileException e) {
            return null;
        }
    }

    @Override
    public void replace(byte[] bytes) throws IOException {
        DurableFiles.replace(file, bytes);
    }

    @Override
    public String location() {
        return file.toString();
    }
}
