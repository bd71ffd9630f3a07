package io.paddock.tools;

import io.paddock.api.Zxid;
import io.paddock.api.replication.Standing;
import io.paddock.internal.admin.SessionEnd;
import io.paddock.internal.offline.Backup;
import io.paddock.tree.Session;
import io.paddock.tree.Tree;
import io.paddock.tree.TreeSnapshot;
import io.paddock.tree.Txn;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** What a backup becomes on a new server. */
record Restoration(TreeSnapshot snapshot, Standing standing, int sessionsDropped, int ephemeralsDropped) {
    private static final Instant EPOCHS_BEGIN = Instant.parse("2025-01-01T00:00:00Z");
    private static final long ELECTIONS_SINCE_BACKUP = 100_000;

    static Restoration of(Backup backup, Tree saved, Instant now) {
        long epoch = epochAfter(backup, now);
        long zxid = Zxid.of(epoch, 1);
        Tree tree =
                saved.apply(new Txn.Write(Txn.NO_SESSION, List.of()), zxid, 0).tree();
        int sessions = 0;
        for (Session session : saved.sessions()) {
            tree = tree.apply(new Txn.Closed(session.id(), SessionEnd.EXPIRED), zxid, 0)
                    .tree();
            sessions++;
        }
        // With no membership and an id of their own, these servers found an ensemble that old members cannot join.
        var standing = new Standing(HexFormat.of().toHexDigits(backup.id()), epoch, 0, Map.of());
        return new Restoration(new TreeSnapshot(tree, null), standing, sessions, saved.nodeCount() - tree.nodeCount());
    }

    /**
     * A server turns away a client that has seen a later zxid than its own, and the client tries for ever. So the new
     * history begins beyond any epoch that the old one can have reached. The clock puts it beyond that of an earlier
     * restore too.
     */
    private static long epochAfter(Backup backup, Instant now) {
        long old = Zxid.epoch(backup.zxid());
        long byClock = Duration.between(EPOCHS_BEGIN, now).toSeconds();
        // A clock that is decades ahead must not use up the epochs.
        return Math.max(old + ELECTIONS_SINCE_BACKUP, Math.min(byClock, Integer.MAX_VALUE / 2));
    }
}
