package io.paddock.simulator.client;

import io.paddock.api.ErrorCode;
import io.paddock.api.Zxid;
import io.paddock.protocol.NodePath;
import io.paddock.protocol.OpCode;
import io.paddock.simulator.ensemble.Ledger;
import io.paddock.simulator.world.Promise;
import io.paddock.tree.Change;
import io.paddock.tree.Node;
import io.paddock.tree.Step;
import io.paddock.tree.Tree;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** A session's watches. From the history it works out exactly which events each connection is owed, and when. */
final class WatchModel {
    private static final long CATCH_UP_ZXID = -1;
    private static final int CREATED = 1;
    private static final int DELETED = 2;
    private static final int DATA_CHANGED = 3;
    private static final int CHILDREN_CHANGED = 4;

    record Event(long zxid, int type, String path) {
        @Override
        public String toString() {
            return "the event " + type + " on " + path + " at " + Zxid.toString(zxid);
        }
    }

    /** Which paths have which one-shot watch. */
    private static final class OneShots {
        final Set<String> data = new TreeSet<>();
        final Set<String> exist = new TreeSet<>();
        final Set<String> child = new TreeSet<>();

        /** Removes the watches that an event uses up, and returns whether there were any. */
        boolean useUp(int type, String path) {
            boolean onData = type != CHILDREN_CHANGED && data.remove(path);
            boolean onExistence = type != CHILDREN_CHANGED && exist.remove(path);
            boolean onChildren = (type == DELETED || type == CHILDREN_CHANGED) && child.remove(path);
            return onData || onExistence || onChildren;
        }
    }

    private final Ledger ledger;
    private final String owner;

    /** What the client is waiting for. */
    private final OneShots awaited = new OneShots();

    private final Set<String> subtrees = new TreeSet<>();
    private final ArrayDeque<Event> owed = new ArrayDeque<>();
    private final List<Event> caughtUp = new ArrayList<>();

    /** What the server must hold for this connection as of {@link #position}. */
    private OneShots set = new OneShots();

    private boolean subtreesAreSet;
    private long position;

    WatchModel(Ledger ledger, String owner) {
        this.ledger = ledger;
        this.owner = owner;
    }

    /** Starts on a new connection, and returns the request that restores the watches. */
    Request.SetWatches reconnected(long seenZxid) {
        set = new OneShots();
        subtreesAreSet = false;
        owed.clear();
        caughtUp.clear();
        position = ledger.last();
        return new Request.SetWatches(
                seenZxid,
                List.copyOf(awaited.data),
                List.copyOf(awaited.exist),
                List.copyOf(awaited.child),
                List.copyOf(subtrees));
    }

    void received(Event event) {
        if (event.zxid() == CATCH_UP_ZXID) {
            caughtUp.add(event);
        } else {
            advanceTo(event.zxid());
            Event due = owed.poll();
            if (!event.equals(due)) {
                throw Promise.WATCHES.broken(
                        owner + " got " + event + ", but was owed " + (due == null ? "none" : due));
            }
        }
        awaited.useUp(event.type(), event.path());
    }

    /** Checks that a reply comes after the events of every change that it may show. */
    void replied(long zxid) {
        advanceTo(zxid);
        if (!owed.isEmpty()) {
            throw Promise.WATCHES.broken(
                    owner + " got a reply at " + Zxid.toString(zxid) + " before " + owed.element());
        }
    }

    /** Notes the watches that an answered request has set. */
    void answered(Request request, Answer answer) {
        if (request instanceof Request.Read read && read.watch()) {
            if (answer.code() == ErrorCode.OK) {
                add(read.path(), watches -> read.code() == OpCode.GET_CHILDREN2 ? watches.child : watches.data);
            } else if (read.code() == OpCode.EXISTS) {
                add(read.path(), watches -> watches.exist);
            }
        } else if (request instanceof Request.WatchSubtree subtree) {
            subtrees.add(subtree.path());
        } else if (request instanceof Request.SetWatches restore) {
            restored(restore, ledger.step(answer.zxid()).tree());
        }
    }

    private void restored(Request.SetWatches request, Tree tree) {
        List<Event> missed = new ArrayList<>();
        long seen = request.seenZxid();
        restore(
                request.data(),
                tree,
                watches -> watches.data,
                missed,
                node -> node == null ? DELETED : node.stat().mzxid() > seen ? DATA_CHANGED : 0);
        restore(request.exist(), tree, watches -> watches.exist, missed, node -> node == null ? 0 : CREATED);
        restore(
                request.child(),
                tree,
                watches -> watches.child,
                missed,
                node -> node == null ? DELETED : node.stat().pzxid() > seen ? CHILDREN_CHANGED : 0);
        if (!missed.equals(caughtUp)) {
            throw Promise.WATCHES.broken(owner + " missed " + missed + ", but was told of " + caughtUp);
        }
        subtreesAreSet = true;
        position = tree.zxid();
    }

    private void restore(
            List<String> paths,
            Tree tree,
            Function<OneShots, Set<String>> kind,
            List<Event> missed,
            ToIntFunction<@Nullable Node> missedType) {
        for (String path : paths) {
            int type = missedType.applyAsInt(tree.find(NodePath.of(path)));
            if (type == 0) {
                kind.apply(set).add(path);
            } else {
                missed.add(new Event(CATCH_UP_ZXID, type, path));
            }
        }
    }

    private void add(String path, Function<OneShots, Set<String>> kind) {
        kind.apply(awaited).add(path);
        kind.apply(set).add(path);
    }

    private void advanceTo(long zxid) {
        if (zxid <= position) {
            return;
        }
        for (Step step : ledger.between(position, zxid)) {
            step.effects()
                    .forEach(effect -> changed(effect.change(), step.tree().zxid()));
        }
        position = zxid;
    }

    private void changed(Change change, long zxid) {
        if (change instanceof Change.SetData) {
            fire(zxid, DATA_CHANGED, change.path());
        } else if (change instanceof Change.Create || change instanceof Change.Delete) {
            fire(zxid, change instanceof Change.Create ? CREATED : DELETED, change.path());
            fire(zxid, CHILDREN_CHANGED, change.path().parent());
        }
    }

    private void fire(long zxid, int type, NodePath node) {
        String path = node.toString();
        if (set.useUp(type, path) || (type != CHILDREN_CHANGED && isInWatchedSubtree(path))) {
            owed.add(new Event(zxid, type, path));
        }
    }

    private boolean isInWatchedSubtree(String path) {
        return subtreesAreSet && subtrees.stream().anyMatch(top -> path.equals(top) || path.startsWith(top + "/"));
    }
}
