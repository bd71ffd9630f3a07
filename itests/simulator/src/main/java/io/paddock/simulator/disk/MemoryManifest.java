package io.paddock.simulator.disk;

import io.paddock.journal.ManifestStore;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A manifest that is replaced in one step. */
final class MemoryManifest implements ManifestStore {
    private final Drive.Trap steps;
    private byte @Nullable [] bytes;

    MemoryManifest(Drive.Trap steps) {
        this.steps = steps;
    }

    @Override
    public byte @Nullable [] read() {
        return bytes;
    }

    @Override
    public void replace(byte[] replacement) throws IOException {
        steps.at(DiskStep.BEFORE_MANIFEST);
        bytes = replacement;
        steps.at(DiskStep.AFTER_MANIFEST);
    }

    @Override
    public String location() {
        return "the manifest";
    }
}
