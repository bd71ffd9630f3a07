package io.paddock.storage.file;

import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.api.storage.SnapshotStoreProvider;
import io.paddock.storage.contract.SnapshotStoreContract;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

final class FileSnapshotsTest extends SnapshotStoreContract {
    @Override
    protected SnapshotStoreProvider provider() {
        return new FileSnapshotProvider();
    }

    @Test
    void anUnfinishedFileIsDeletedAtTheNextStart() throws IOException {
        Files.write(directory().resolve("snapshot-0000000000000001-0000000000000001.tmp"), new byte[9]);
        reopen();
        assertThat(directory()).isEmptyDirectory();
    }
}
