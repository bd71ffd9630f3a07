package io.paddock.journal.directory;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.paddock.api.storage.DurableFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A one-line file that says something about a provider's folder. It lies beside it: the inside is the provider's. */
public record Label(Path file) {
    static Label on(Path folder, String subject) {
        return new Label(folder.resolveSibling(folder.getFileName() + "." + subject));
    }

    @Nullable
    public String read() throws IOException {
        return Files.exists(file) ? new String(Files.readAllBytes(file), UTF_8).strip() : null;
    }

    void delete() throws IOException {
        DurableFiles.delete(file);
    }

    public void write(String text) throws IOException {
        if (!text.equals(read())) {
            DurableFiles.replace(file, (text + "\n").getBytes(UTF_8));
        }
    }
}
