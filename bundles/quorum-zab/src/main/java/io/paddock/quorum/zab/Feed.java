package io.paddock.quorum.zab;

import io.paddock.api.Zxid;
import io.paddock.api.replication.Entry;
import io.paddock.api.replication.Snapshot;
import io.paddock.quorum.zab.Message.CastingVote;
import io.paddock.quorum.zab.Message.Commit;
import io.paddock.quorum.zab.Message.Join;
import io.paddock.quorum.zab.Message.Propose;
import io.paddock.quorum.zab.Message.SnapshotPart;
import io.paddock.wire.WireWriter;
import java.util.ArrayDeque;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The leader's history on its way to one learner: from memory, else from the log, else as a snapshot. Sync and broadcast
 * are this one stream, paced by the learner's acknowledgements.
 */
final class Feed {
    private static final Logger LOG = LoggerFactory.getLogger(Feed.class);
    private static final int SNAPSHOT_PARTS_IN_FLIGHT = 4;

    private record Sent(long zxid, long bytes) {}

    private final Node node;
    private final History history;
    private final long learnerId;
    private final ArrayDeque<Sent> unacknowledged = new ArrayDeque<>();
    private final ArrayDeque<Entry> fromDisk = new ArrayDeque<>();
    private long unacknowledgedBytes;
    private long sent;
    private long commitSent;
    private long acknowledged;
    private long castingVote;
    private boolean reading;
    private boolean needsSnapshot;
    private @Nullable Iterator<Snapshot.Item> snapshot;
    private int partsInFlight;

    Feed(Node node, long learnerId, Join join) {
        this.node = node;
        this.history = node.history;
        this.learnerId = learnerId;
        this.sent = join.committed();
        for (long end : join.epochEnds()) {
            sent = Math.max(sent, history.sharedWith(end));
        }
        this.needsSnapshot = join.untrusted() || (sent == 0 && !history.reaches(0));
    }

    /** The learner has, or has been sent, everything up to here. */
    long sent() {
        return sent;
    }

    long commitSent() {
        return commitSent;
    }

    /** Whether all that is left to send is in memory. */
    boolean isClose() {
        return !needsSnapshot && snapshot == null && history.reaches(sent);
    }

    boolean isAwaitingAnswer() {
        return !unacknowledged.isEmpty();
    }

    long acknowledged() {
        return acknowledged;
    }

    void acknowledged(long zxid) {
        acknowledged = zxid;
        while (!unacknowledged.isEmpty() && unacknowledged.element().zxid() <= zxid) {
            unacknowledgedBytes -= unacknowledged.remove().bytes();
        }
    }

    void partTaken() {
        partsInFlight--;
    }

    /** Sends a snapshot that is due, but for its end. Until that comes, the learner's history stays as it is. */
    void pumpAhead() {
        if (needsSnapshot) {
            startSnapshot();
        }
        while (snapshot != null && snapshot.hasNext() && partsInFlight < SNAPSHOT_PARTS_IN_FLIGHT) {
            sendPart(snapshot, false);
        }
    }

    /** Sends what the window allows. */
    void pump() {
        if (needsSnapshot) {
            startSnapshot();
        }
        while (snapshot != null && partsInFlight < SNAPSHOT_PARTS_IN_FLIGHT) {
            sendPart(snapshot, true);
        }
        if (snapshot != null || reading) {
            return;
        }
        while (sent != history.last() && unacknowledgedBytes < node.limits.window()) {
            Entry entry = fromDisk.isEmpty() ? history.after(sent) : fromDisk.remove();
            if (entry == null) {
                readLog();
                return;
            }
            send(entry);
        }
        long commit = Math.min(history.committed(), sent);
        if (commit > commitSent && isClose()) {
            commitSent = commit;
            // Otherwise it has seen to that itself.
            if (commit > Math.min(castingVote, acknowledged)) {
                node.network.send(learnerId, new Commit(commit));
            }
        }
    }

    /** Lets the learner commit up to {@code zxid} as soon as that is on its own disk. */
    void giveCastingVote(long zxid) {
        if (zxid > Math.max(castingVote, history.committed())) {
            castingVote = zxid;
            node.network.send(learnerId, new CastingVote(zxid));
        }
    }

    private void send(Entry entry) {
        sent = entry.last();
        commitSent = Math.min(history.committed(), sent);
        unacknowledged.add(new Sent(sent, History.sizeOf(entry)));
        unacknowledgedBytes += History.sizeOf(entry);
        node.network.send(learnerId, new Propose(entry, commitSent));
    }

    private void readLog() {
        reading = true;
        node.disk.read(sent, node.limits.batch(), entries -> {
            reading = false;
            if (entries.isEmpty() || entries.get(0).previous() != sent) {
                needsSnapshot = true;
            } else {
                fromDisk.addAll(entries);
            }
        });
    }

    private void startSnapshot() {
        Snapshot state = node.machine.snapshot();
        LOG.info(
                "Server {} sends server {} a snapshot at {}, since the log cannot take it on from {}",
                node.id,
                learnerId,
                Zxid.toString(state.zxid()),
                Zxid.toString(sent));
        needsSnapshot = false;
        snapshot = state.items();
        sent = state.zxid();
        commitSent = sent;
    }

    private void sendPart(Iterator<Snapshot.Item> items, boolean mayEnd) {
        var part = new WireWriter(node.limits.snapshotPart());
        while (items.hasNext() && part.size() < node.limits.snapshotPart()) {
            Snapshot.Item item = items.next();
            part.writeBytes(item.key()).writeBytes(item.value());
        }
        partsInFlight++;
        boolean last = mayEnd && !items.hasNext();
        node.network.send(learnerId, new SnapshotPart(part.toArray(), last));
        if (last) {
            snapshot = null;
        }
    }
}
