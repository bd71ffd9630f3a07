package io.paddock.quorum.zab;

import io.paddock.api.Zxid;
import io.paddock.api.replication.Entry;
import io.paddock.api.replication.Role;
import io.paddock.api.replication.Snapshot;
import io.paddock.quorum.membership.Charter;
import io.paddock.quorum.membership.Member;
import io.paddock.quorum.zab.Message.Ack;
import io.paddock.quorum.zab.Message.Admitted;
import io.paddock.quorum.zab.Message.Alive;
import io.paddock.quorum.zab.Message.CastingVote;
import io.paddock.quorum.zab.Message.Commit;
import io.paddock.quorum.zab.Message.Credit;
import io.paddock.quorum.zab.Message.Forward;
import io.paddock.quorum.zab.Message.Heartbeat;
import io.paddock.quorum.zab.Message.Join;
import io.paddock.quorum.zab.Message.Lease;
import io.paddock.quorum.zab.Message.NewLeader;
import io.paddock.quorum.zab.Message.Propose;
import io.paddock.quorum.zab.Message.SnapshotPart;
import io.paddock.quorum.zab.Message.SnapshotPartTaken;
import io.paddock.quorum.zab.Message.Synced;
import io.paddock.quorum.zab.Message.Transfer;
import io.paddock.quorum.zab.Status.Activity;
import io.paddock.wire.WireReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A follower or an observer. They do the same; the leader knows whose word counts. */
final class Following extends State {
    private final long leaderId;
    private final long epoch;
    private final long attempt;
    private final History history;
    private final ArrayDeque<byte[]> unsent = new ArrayDeque<>();
    private boolean admitted;
    private Snapshot.@Nullable Builder snapshot;
    private long credit;

    /** This history is the leader's up to here. What lies beyond may be too, and stays until it proves not to be. */
    private long matched;

    private long acknowledging;
    private long durable;
    private long castingVote;
    private long committed;

    Following(Node node, Peer leader) {
        super(node);
        this.leaderId = leader.id;
        this.epoch = leader.status().acceptedEpoch();
        this.attempt = node.nextAttempt();
        this.history = node.history;
        this.credit = node.limits.credit();
        boolean promised = epoch > node.disk.standing().acceptedEpoch();
        node.disk.acceptEpoch(leader.status().ensembleId(), epoch, node.isImported());
        // Copies of a standalone server's directory share an ensemble id, and may have gone separate ways. Imported
        // histories may end in transactions that never committed, which a snapshot cannot give up.
        boolean untrusted = !node.isFounded() && history.last() != 0;
        var join =
                new Join(epoch, attempt, promised, node.isEmpty(), untrusted, history.committed(), history.epochEnds());
        whenDurable(() -> send(join));
    }

    @Override
    Activity activity() {
        return Activity.FOLLOWING;
    }

    @Override
    long leader() {
        return leaderId;
    }

    @Override
    void received(long from, Message message) {
        if (from != leaderId) {
            return;
        }
        if (!admitted) {
            if (message instanceof Admitted admission && admission.attempt() == attempt) {
                admitted = true;
                matched = admission.from();
                acknowledging = matched;
            }
        } else if (message instanceof Propose propose) {
            committed = Math.max(committed, propose.committed());
            take(propose.entry());
        } else if (message instanceof Commit commit) {
            committed = Math.max(committed, commit.zxid());
        } else if (message instanceof CastingVote vote) {
            castingVote = vote.zxid();
            castVote();
        } else if (message instanceof Heartbeat heartbeat) {
            send(new Alive(heartbeat.round(), node.clock.nanos()));
        } else if (message instanceof Lease lease) {
            serve(lease);
        } else if (message instanceof Credit more) {
            credit += more.bytes();
        } else if (message instanceof SnapshotPart part) {
            take(part);
        } else if (message instanceof NewLeader) {
            enterEpoch();
        }
    }

    private void take(Entry entry) {
        if (entry.previous() != matched) {
            throw new IllegalStateException("the leader sent the entry after " + Zxid.toString(entry.previous())
                    + " in place of the one after " + Zxid.toString(matched));
        }
        if (entry.last() > history.last() || !history.reaches(entry.last())) {
            history.truncateAfter(matched);
            history.receive(entry, committed);
        }
        matched = entry.last();
    }

    private void take(SnapshotPart part) {
        Snapshot.Builder builder = snapshot == null ? node.machine.snapshotBuilder() : snapshot;
        for (var in = new WireReader(part.items()); in.hasRemaining(); ) {
            builder.add(in.readBytes(), in.readBytes());
        }
        send(new SnapshotPartTaken());
        snapshot = part.last() ? null : builder;
        if (part.last()) {
            history.install(builder.build());
            matched = history.last();
            committed = matched;
        }
    }

    /** The journal keeps the order of calls, so the epoch never reaches the disk before the history that it vouches for. */
    private void enterEpoch() {
        history.truncateAfter(matched);
        node.disk.enterEpoch(node.id);
        acknowledge();
        whenDurable(() -> send(new Synced(node.clock.nanos())));
    }

    private void acknowledge() {
        var ack = new Ack(matched);
        acknowledging = matched;
        whenDurable(() -> {
            send(ack);
            durable = ack.zxid();
            castVote();
        });
    }

    /** This spares a write the way to the leader and back. */
    private void castVote() {
        committed = Math.max(committed, Math.min(castingVote, durable));
    }

    private void serve(Lease lease) {
        history.commit(committed);
        Charter charter = history.committedCharter();
        if (charter != null) {
            Member line = charter.published().member(node.id);
            node.machine.inTouch(lease.sentNanos());
            node.serveAs(line != null && line.observer() ? Role.OBSERVER : Role.FOLLOWER, leaderId);
        }
    }

    @Override
    void submit(byte[] requests) {
        unsent.add(requests);
    }

    @Override
    void transferLeadership(long successor) {
        send(new Transfer(successor));
    }

    @Override
    void act() {
        if (matched != acknowledging) {
            acknowledge();
        }
        forward();
        node.network.flush();
        history.commit(committed);
        history.trim(Long.MAX_VALUE, node.limits.recent(), node.limits.backlog());
        Peer leader = node.responsive(leaderId);
        if (node.stopping) {
            leave("this server is stopping");
        } else if (leader == null) {
            leave("leader " + leaderId + " was out of touch for "
                    + node.settings.leaderTimeout().toMillis() + " ms");
        } else if (!leader.status().leads(epoch)) {
            leave("leader " + leaderId + " stepped down");
        }
    }

    private void forward() {
        if (credit <= 0 || unsent.isEmpty()) {
            return;
        }
        List<byte[]> batch = new ArrayList<>();
        while (credit > 0 && !unsent.isEmpty()) {
            byte[] requests = unsent.remove();
            credit -= requests.length;
            batch.add(requests);
        }
        send(new Forward(batch));
    }

    @Override
    void tick() {}

    @Override
    void unlinked(long peerId, String reason) {
        if (peerId == leaderId) {
            history.commit(committed);
            leave("the link to leader " + leaderId + " broke (" + reason + ")");
        }
    }

    private void leave(String reason) {
        node.look(reason, Status.NOBODY);
    }

    private void send(Message message) {
        node.network.send(leaderId, message);
    }
}
