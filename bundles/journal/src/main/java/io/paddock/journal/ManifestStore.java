package io.paddock.journal;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Keeps the manifest's bytes. */
public interface ManifestStore {
    /** The bytes, or null if none were ever stored. */
    byte @Nullable [] read() throws IOException;

    /** Replaces the bytes, atomically and durably. */
    void replace(byte[] bytes) throws IOException;

    /** Where they are, for messages. */
    String location();
}
