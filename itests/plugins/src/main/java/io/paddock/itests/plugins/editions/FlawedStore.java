package io.paddock.itests.plugins.editions;

import io.paddock.api.storage.SnapshotStore;
import io.paddock.api.storage.SnapshotStoreProvider;
import io.paddock.storage.file.FileSnapshotProvider;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** A file store that throws what its {@code Flaw} header names, or else finds nothing of what it holds. */
@Component(service = SnapshotStoreProvider.class)
public final class FlawedStore implements SnapshotStoreProvider {
    @Override
    public String name() {
        return "file";
    }

    @Override
    public SnapshotStore open(Path directory) throws IOException {
        Throwables.throwIfNamed(Edition.header("Flaw"));
        return Edition.intercepting(
                SnapshotStore.class, new FileSnapshotProvider().open(directory), "list", list -> List.of());
    }
}
