package io.paddock.server.feed;

import io.paddock.api.replication.Role;
import io.paddock.tree.Step;
import io.paddock.tree.Tree;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Publishes news to all lanes at one instant. An item goes into every queue first, and only then may any lane take it,
 * so a write that one lane has answered is there for every other lane's next request.
 */
public final class Feed {
    private final List<Subscription> subscriptions = new CopyOnWriteArrayList<>();

    private volatile long published;
    private volatile Tree tree = Tree.INITIAL;
    private volatile Situation situation;

    public Feed(long nowNanos) {
        situation = new Situation(Role.LOOKING, nowNanos, nowNanos);
    }

    public Tree tree() {
        return tree;
    }

    public Situation situation() {
        return situation;
    }

    public synchronized void committed(List<Step> steps) {
        tree = steps.get(steps.size() - 1).tree();
        publish(new News.Committed(steps));
        wakeAll();
    }

    public synchronized void restored(Tree replacement) {
        tree = replacement;
        publish(new News.Restored(replacement));
        wakeAll();
    }

    public synchronized void roleChanged(Role role, long nowNanos) {
        long since = role == situation.role() ? situation.sinceNanos() : nowNanos;
        // A single server needs no lease, and so has been in touch up to this moment.
        situation =
                new Situation(role, since, situation.role() == Role.STANDALONE ? nowNanos : situation.inTouchNanos());
        publish(new News.RoleChanged(situation, nowNanos));
        wakeAll();
    }

    /** Has the lanes act as if the present role were new. */
    public synchronized void repeatRole(long nowNanos) {
        publish(new News.RoleChanged(situation, nowNanos));
        wakeAll();
    }

    /** Wakes nobody: a lane catches up before it looks at a lease. */
    public synchronized void renewed(long sentNanos, long nowNanos) {
        if (sentNanos - situation.inTouchNanos() > 0) {
            situation = new Situation(situation.role(), situation.sinceNanos(), sentNanos);
            publish(new News.Renewed(situation, nowNanos));
        }
    }

    /** {@code wake} is called on the publishing thread, and must not block. */
    public synchronized Subscription subscribe(Runnable wake) {
        var subscription = new Subscription(wake);
        subscriptions.add(subscription);
        return subscription;
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // Callers hold the lock.
    private void publish(News news) {
        for (Subscription subscription : subscriptions) {
            subscription.queue.add(news);
        }
        published++;
    }

    private void wakeAll() {
        for (Subscription subscription : subscriptions) {
            subscription.wake.run();
        }
    }

    /** One lane's place in the feed, with the tree and situation that its news has led to so far. */
    public final class Subscription {
        private final Queue<News> queue = new ConcurrentLinkedQueue<>();
        private final Runnable wake;

        private long taken = published;
        private boolean cancelled;
        private Tree seenTree = tree;
        private Situation seenSituation = situation;

        private Subscription(Runnable wake) {
            this.wake = wake;
        }

        public Tree tree() {
            return seenTree;
        }

        public Situation situation() {
            return seenSituation;
        }

        /** Takes all that is published. Whatever {@code reader} calls sees the state as of the item it was given. */
        public void drainTo(Reader reader) {
            for (long until = published; taken < until && !cancelled; taken++) {
                News news = queue.remove();
                if (news instanceof News.Committed committed) {
                    for (Step step : committed.steps()) {
                        seenTree = step.tree();
                        reader.committed(step);
                    }
                } else if (news instanceof News.Renewed renewed) {
                    reader.aboutToRenew(renewed.atNanos());
                    seenSituation = renewed.situation();
                } else if (news instanceof News.RoleChanged changed) {
                    seenSituation = changed.situation();
                    reader.roleChanged(changed.atNanos());
                } else if (news instanceof News.Restored restored) {
                    seenTree = restored.tree();
                    reader.restored();
                } else {
                    throw new AssertionError(news);
                }
            }
        }

        /** Ends the news, for tasks that the lane has queued already too. */
        public void cancel() {
            cancelled = true;
            subscriptions.remove(this);
        }
    }

    /** What a lane does with each kind of {@link News}. */
    public interface Reader {
        void committed(Step step);

        void aboutToRenew(long atNanos);

        void roleChanged(long atNanos);

        void restored();
    }
}
