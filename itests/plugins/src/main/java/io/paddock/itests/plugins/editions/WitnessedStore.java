package io.paddock.itests.plugins.editions;

import io.paddock.api.storage.SnapshotStore;
import io.paddock.api.storage.SnapshotStoreProvider;
import io.paddock.storage.file.FileSnapshotProvider;
import java.io.IOException;
import java.nio.file.Path;
import org.osgi.service.component.annotations.Component;

/** The file store under the name in the {@code Store} header. It shows when it has written a checkpoint. */
@Component(service = SnapshotStoreProvider.class)
public final class WitnessedStore implements SnapshotStoreProvider {
    @Override
    public String name() {
        return Edition.header("Store");
    }

    @Override
    public SnapshotStore open(Path directory) throws IOException {
        return Edition.witnessing(SnapshotStore.class, new FileSnapshotProvider().open(directory), "write");
    }
}
