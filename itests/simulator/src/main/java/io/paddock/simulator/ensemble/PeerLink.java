package io.paddock.simulator.ensemble;

import io.paddock.quorum.zab.Message;
import io.paddock.simulator.world.Pipe;
import java.util.ArrayList;
import java.util.List;

/** One connection between two replicas. Each end learns of its opening and its closing in its own time. */
final class PeerLink {
    private final PeerNetwork network;
    private final End one;
    private final End other;
    private boolean superseded;

    PeerLink(PeerNetwork network, SimulatedReplica first, SimulatedReplica second) {
        this.network = network;
        this.one = new End(first, second.id);
        this.other = new End(second, first.id);
        one.signal();
        other.signal();
    }

    /** Whether one end would dial again. */
    boolean isBroken() {
        return !one.isOpen() || !other.isOpen();
    }

    void supersede() {
        superseded = true;
    }

    /** Loses what is on its way, and tells both ends. */
    void reset() {
        one.reset();
        other.reset();
    }

    void retry() {
        one.outgoing.retry();
        other.outgoing.retry();
    }

    /** Whether nothing that it still carries can matter. */
    boolean isOver() {
        return !one.isOpen() && !other.isOpen();
    }

    final class End {
        private final SimulatedReplica owner;
        private final long peer;
        private final Pipe<Packet> outgoing;
        private final List<Packet> unflushed = new ArrayList<>();
        private boolean greeted;
        private boolean closed;
        private boolean wasReset;

        private End(SimulatedReplica owner, long peer) {
            this.owner = owner;
            this.peer = peer;
            this.outgoing = network.newPipe(packet -> farEnd().arrived(packet));
        }

        long peer() {
            return peer;
        }

        boolean isOpen() {
            return !closed && !owner.hasEnded();
        }

        boolean isSuperseded() {
            return superseded;
        }

        void write(Message message) {
            unflushed.add(new Packet(owner.id, peer, network.throughCodec(message)));
        }

        void flush() {
            if (!wasReset) {
                unflushed.forEach(outgoing::send);
            }
            unflushed.clear();
        }

        /** Without {@code tellsPeer}, the machine has gone dark. Either way it may take its last words with it. */
        void close(boolean tellsPeer) {
            closed = true;
            if (!wasReset && network.losesLastWords()) {
                outgoing.clear();
            }
            if (tellsPeer) {
                signal();
            }
        }

        private void reset() {
            wasReset = true;
            outgoing.clear();
            signal();
        }

        private void signal() {
            outgoing.send(new Packet(owner.id, peer, null));
        }

        private void arrived(Packet packet) {
            Message message = packet.message();
            if (message != null) {
                owner.received(this, message);
            } else if (greeted) {
                owner.closed(this);
            } else if (wasReset || farEnd().closed) {
                close(true);
            } else {
                greeted = true;
                owner.opened(this);
            }
        }

        private End farEnd() {
            return this == one ? other : one;
        }
    }
}
