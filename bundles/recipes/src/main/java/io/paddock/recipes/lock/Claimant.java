package io.paddock.recipes.lock;

import static java.util.Objects.requireNonNull;

import io.paddock.api.ErrorCode;
import io.paddock.api.RefusedException;
import io.paddock.api.client.WatchEvent;
import io.paddock.api.client.Watcher;
import io.paddock.api.recipes.Lease;
import io.paddock.recipes.session.Paths;
import io.paddock.recipes.session.Tenure;
import java.util.List;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** One turn in a queue, within one session: it takes a place, waits, holds, and is lost or released. */
final class Claimant implements Tenure.Observer {
    /** Hears in steps. After a loss or a refusal there is nothing more. */
    interface Owner {
        default void waiting() {}

        /** {@code LOST} may come before it was ever held. {@code RELEASED} is not reported. */
        void changed(Claimant claimant, Lease.State state);

        void refused(RefusedException refusal);
    }

    /** {@code leases} counts only for {@link Role#LEASE}. */
    record Request(String queue, Role role, int leases, byte[] data) {}

    private final Tenure tenure;
    private final Request request;
    private final Owner owner;
    private final Place place;
    private final Watcher watcher;
    private Place.@Nullable Taken own;
    private @Nullable String watched;
    private @Nullable Future<?> patience;
    private boolean looking;
    private boolean lookAgain;
    private boolean watchingItself;
    // Null while it waits.
    private volatile Lease.@Nullable State state;

    Claimant(Tenure tenure, Request request, Owner owner) {
        this.tenure = tenure;
        this.request = request;
        this.owner = owner;
        watcher = tenure.watcher(this::heard);
        place = new Place(tenure, request.queue(), request.role(), request.data(), this::placed, this::refuse);
    }

    void start() {
        tenure.observe(this);
        place.take();
    }

    /** For any thread, once it has been held. */
    long token() {
        return requireNonNull(own).token();
    }

    /** For any thread. */
    Lease.@Nullable State state() {
        Lease.State last = state;
        return last == Lease.State.HELD && !tenure.client().isSure() ? Lease.State.IN_DOUBT : last;
    }

    void release() {
        finish(Lease.State.RELEASED);
    }

    private void placed(Place.Taken taken) {
        own = taken;
        look();
    }

    private void heard(WatchEvent event) {
        if (event.type() != WatchEvent.Type.DELETED
                || !event.path().equals(requireNonNull(own).path())) {
            look();
        } else {
            lose();
        }
    }

    @Override
    public void confirmed() {
        // A waiter's watch has been set again, and fires if it missed anything.
        if (state != null || watched == null) {
            look();
        }
    }

    /** Finds out where it stands. There is one look at a time. */
    private void look() {
        Place.Taken taken = own;
        if (taken == null || isOver()) {
            return;
        }
        if (looking) {
            lookAgain = true;
            return;
        }
        looking = true;
        if (state != null) {
            tenure.call(client -> client.get(taken.path(), watcher), node -> looked(this::hold), this::failedLook);
        } else if (request.role() == Role.LEASE) {
            watched = request.queue();
            tenure.call(
                    client -> client.children(request.queue(), watcher),
                    children -> looked(() -> judgeRoom(taken.ticket(), children.names())),
                    this::failedLook);
        } else {
            watched = null;
            Listings.of(tenure)
                    .list(request.queue(), lineup -> looked(() -> judgeTurn(taken.ticket(), lineup)), this::failedLook);
        }
    }

    private void looked(Runnable conclusion) {
        looking = false;
        if (!isOver()) {
            conclusion.run();
        }
        if (lookAgain) {
            lookAgain = false;
            look();
        }
    }

    private void failedLook(RefusedException refusal) {
        if (refusal.code() == ErrorCode.NO_NODE) {
            lose();
        } else {
            refuse(refusal);
        }
    }

    private void judgeTurn(Ticket mine, Lineup lineup) {
        if (lineup.has(mine)) {
            lineup.blockerOf(mine).ifPresentOrElse(this::waitFor, this::win);
        } else {
            lose();
        }
    }

    private void judgeRoom(Ticket mine, List<String> leases) {
        if (!leases.contains(mine.name())) {
            lose();
        } else if (leases.size() > request.leases()) {
            owner.waiting();
        } else {
            win();
        }
    }

    /** The one ahead may go without ever having held the lock, so its going only calls for another look. */
    private void waitFor(Ticket ahead) {
        String path = Paths.child(request.queue(), ahead.name());
        watched = path;
        tenure.call(client -> client.get(path, isOver() ? null : watcher), node -> owner.waiting(), refusal -> {
            if (refusal.code() == ErrorCode.NO_NODE) {
                look();
            } else {
                refuse(refusal);
            }
        });
    }

    private void win() {
        unwatch();
        hold();
    }

    /** A holder watches its own node, for an operator may delete it. Most holds are over before that is worth a read. */
    @Override
    public void tick() {
        if (state != null && !watchingItself) {
            watchingItself = true;
            look();
        }
    }

    private void hold() {
        if (tenure.isSure() && state != Lease.State.HELD) {
            stopWaitingForTheServer();
            enter(Lease.State.HELD);
        }
    }

    @Override
    public void doubted() {
        if (state == Lease.State.HELD) {
            // Only a server can say that the session has expired, and there may never be one.
            patience = tenure.keeper().later(tenure.client().timeout(), () -> {
                if (state == Lease.State.IN_DOUBT) {
                    lose();
                }
            });
            enter(Lease.State.IN_DOUBT);
        }
    }

    @Override
    public void ended() {
        lose();
    }

    private void lose() {
        if (finish(Lease.State.LOST)) {
            owner.changed(this, Lease.State.LOST);
        }
    }

    private void refuse(RefusedException refusal) {
        if (state != null) {
            lose();
        } else {
            finish(Lease.State.LOST);
            owner.refused(refusal);
        }
    }

    private void enter(Lease.State next) {
        state = next;
        owner.changed(this, next);
    }

    private boolean finish(Lease.State last) {
        if (isOver()) {
            return false;
        }
        state = last;
        stopWaitingForTheServer();
        tenure.forget(this);
        place.leave();
        unwatch();
        return true;
    }

    private void unwatch() {
        if (watched != null) {
            tenure.client().unwatch(watched, watcher);
            watched = null;
        }
    }

    private void stopWaitingForTheServer() {
        if (patience != null) {
            patience.cancel(false);
            patience = null;
        }
    }

    private boolean isOver() {
        return state == Lease.State.LOST || state == Lease.State.RELEASED;
    }
}
