package io.paddock.tools;

import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.api.replication.Snapshot;
import io.paddock.internal.offline.Backup;
import io.paddock.internal.offline.Progress;
import io.paddock.tree.TreeSnapshot;
import java.io.IOException;
import java.io.InputStream;
import org.junit.jupiter.api.Test;

/** The sample was written from {@link Histories} in format 1. Every later release must read it, so never renew it. */
final class SampleBackupTest {
    @Test
    void aBackupInTheFirstFormatGivesItsTree() throws IOException {
        Snapshot.Builder builder = TreeSnapshot.builder();
        Backup backup;
        try (InputStream sample = SampleBackupTest.class.getResourceAsStream("/format-1.backup")) {
            backup = Backup.read(sample, "the sample", builder::add, Progress.onStandardError());
        }
        assertThat(backup.zxid()).isEqualTo(0x1_0000_0005L);
        assertThat(Histories.printed(((TreeSnapshot) builder.build()).tree()))
                .isEqualTo(Histories.printed(Histories.tree()));
    }
}
