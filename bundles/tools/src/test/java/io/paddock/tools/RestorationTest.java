package io.paddock.tools;

import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.api.Zxid;
import io.paddock.internal.offline.Backup;
import io.paddock.protocol.NodePath;
import io.paddock.tree.Node;
import io.paddock.tree.Tree;
import java.time.Instant;
import org.junit.jupiter.api.Test;

final class RestorationTest {
    private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");

    private final Tree saved = Histories.tree();
    private final Backup backup = new Backup(0xabc, saved.zxid(), NOW);

    private long restoredZxid(Backup of, Instant at) {
        return Restoration.of(of, saved, at).snapshot().zxid();
    }

    @Test
    void sessionsEndAsIfTheyHadExpiredAndAllElseStays() {
        var restoration = Restoration.of(backup, saved, NOW);
        Tree tree = restoration.snapshot().tree();

        assertThat(tree.sessions()).isEmpty();
        assertThat(tree.find(NodePath.of("/app/lock"))).isNull();
        assertThat(restoration.sessionsDropped()).isOne();
        assertThat(restoration.ephemeralsDropped()).isOne();
        Node app = tree.find(NodePath.of("/app"));
        assertThat(app.acl().entries()).isEqualTo(Histories.PRIVATE.entries());
        assertThat(app.nextSequence()).isOne();
        assertThat(tree.find(NodePath.of("/ttl")).stat())
                .isEqualTo(saved.find(NodePath.of("/ttl")).stat());
        assertThat(restoration.snapshot().membership()).isNull();
    }

    @Test
    void membersThatRestoreOneBackupAtDifferentTimesBelongTogether() {
        assertThat(Restoration.of(backup, saved, NOW).standing().ensembleId())
                .isNotEmpty()
                .isEqualTo(Restoration.of(backup, saved, NOW.plusSeconds(60))
                        .standing()
                        .ensembleId());
    }

    @Test
    void theHistoryBeginsBeyondTheOldOneAndBeyondAnEarlierRestoreWhateverTheClock() {
        long first = restoredZxid(backup, NOW);
        assertThat(Zxid.epoch(restoredZxid(backup, NOW.plusSeconds(60)))).isEqualTo(Zxid.epoch(first) + 60);
        assertThat(Zxid.epoch(restoredZxid(backup, Instant.EPOCH))).isEqualTo(100_001);
        assertThat(restoredZxid(backup, Instant.parse("2999-01-01T00:00:00Z"))).isBetween(first, Long.MAX_VALUE / 2);
        assertThat(Zxid.epoch(restoredZxid(new Backup(1, first, NOW), NOW))).isEqualTo(Zxid.epoch(first) + 100_000);
    }
}
