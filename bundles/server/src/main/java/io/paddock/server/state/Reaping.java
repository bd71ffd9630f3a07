package io.paddock.server.state;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.paddock.api.NodeKind;
import io.paddock.api.reaping.Reaper;
import io.paddock.protocol.NodePath;
import io.paddock.server.context.Clock;
import io.paddock.server.feed.Submission;
import io.paddock.tree.Effect;
import io.paddock.tree.Node;
import io.paddock.tree.Step;
import io.paddock.tree.Tree;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** On the leader, keeps the reapers' schedules in step with the commits. It never scans the tree. */
public final class Reaping {
    /** Bounds the work of one tick, so that a million TTL nodes do not hold up heartbeats. */
    private static final int NODES_PER_TICK = 5_000;

    private record Registered(Reaper reaper, NodeKind kind) {}

    private final Clock clock;
    private final AtomicBoolean reapersChanged = new AtomicBoolean();
    private final List<Registered> reapers = new CopyOnWriteArrayList<>();

    /** Null unless this server leads. */
    private @Nullable List<ReaperSchedule> schedules;

    private Iterator<NodePath> unseen = Collections.emptyIterator();

    public Reaping(Clock clock) {
        this.clock = clock;
    }

    /** Any thread may add, remove and report changes to reapers. */
    public void add(Reaper reaper) {
        reapers.add(new Registered(reaper, requireNonNull(reaper.kind(), "the reaper has no kind")));
        changed();
    }

    public void remove(Reaper reaper) {
        reapers.removeIf(each -> each.reaper().equals(reaper));
        changed();
    }

    public void changed() {
        reapersChanged.set(true);
    }

    /** The kinds of node that have a reaper, in lower case and sorted. */
    public List<String> kinds() {
        return reapers.stream()
                .map(each -> each.kind().name().toLowerCase(Locale.ROOT))
                .distinct()
                .sorted()
                .toList();
    }

    void stop() {
        schedules = null;
        unseen = Collections.emptyIterator();
    }

    void follow(Tree before, Step step) {
        if (schedules == null
                || (before.reapable().size() == 0 && step.tree().reapable().size() == 0)) {
            return;
        }
        for (Effect effect : step.effects()) {
            if (effect.nodeReapable()) {
                reconsider(effect.change().path(), step.tree(), schedules);
            }
            if (effect.parentReapable()) {
                reconsider(effect.change().path().parent(), step.tree(), schedules);
            }
        }
    }

    List<Submission> due(Tree tree) {

        if (reapersChanged.getAndSet(false) || schedules == null) {
            schedules = reapers.stream()
                    .map(each -> new ReaperSchedule(each.reaper(), each.kind(), clock))
                    .toList();
            unseen = tree.reapable().iterator();
        }
        for (int i = 0; i < NODES_PER_TICK && unseen.hasNext(); i++) {
            reconsider(unseen.next(), tree, schedules);
        }
        if (!unseen.hasNext()) {
            unseen = Collections.emptyIterator();
        }
        List<Submission> reaps = new ArrayList<>();
        schedules.forEach(schedule -> schedule.takeDue(reaps, NODES_PER_TICK));
        return reaps;
    }

    /** A time to live can be shorter than a tick, and clients expect it to be kept closely. */
    long nanosUntilDue() {
        if (schedules == null) {
            return Long.MAX_VALUE;
        }
        long next = Long.MAX_VALUE;
        for (ReaperSchedule schedule : schedules) {
            next = Math.min(next, schedule.nextDueMillis());
        }
        long now = clock.millis();
        long nanos = MILLISECONDS.toNanos(Math.max(next, now) - now);
        return unseen.hasNext() ? Math.min(nanos, Alarm.PAUSE_NANOS) : nanos;
    }

    private static void reconsider(NodePath path, Tree tree, List<ReaperSchedule> schedules) {
        Node node = tree.find(path);
        schedules.forEach(schedule -> schedule.reconsider(path, node));
    }
}
