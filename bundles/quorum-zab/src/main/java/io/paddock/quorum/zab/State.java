package io.paddock.quorum.zab;

import io.paddock.api.replication.Leadership;
import io.paddock.quorum.zab.Status.Activity;
import org.jspecify.annotations.Nullable;

/** What a member is doing. Inputs only take note; {@link #act} follows each batch of them, and does the work. */
abstract sealed class State permits Looking, Following, Leading {
    final Node node;

    State(Node node) {
        this.node = node;
    }

    abstract Activity activity();

    /** See {@link Status#leader}. */
    abstract long leader();

    abstract void act();

    abstract void tick();

    void received(long from, Message message) {}

    void unlinked(long peerId, String reason) {}

    void submit(byte[] requests) {}

    void transferLeadership(long successor) {}

    @Nullable
    Leadership leadership() {
        return null;
    }

    /** Runs {@code done} once all that was written is on disk, unless the member has moved on by then. */
    final void whenDurable(Runnable done) {
        node.disk.whenDurable(() -> {
            if (isCurrent()) {
                done.run();
            }
        });
    }

    final boolean isCurrent() {
        return node.state == this;
    }
}
