package io.paddock.server.feed;

import io.paddock.api.replication.Role;
import io.paddock.tree.Change;
import io.paddock.tree.Effect;
import io.paddock.tree.Step;
import io.paddock.tree.Tree;
import io.paddock.tree.Txn;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.LongSupplier;

/**
 * Publishes news to all lanes at one instant. An item goes into every queue first, and only then may any lane take it,
 * so a write that one lane has answered is there for every other lane's next request.
 */
public final class Feed {
    private static final int STEP_BYTES = 512;
    private static final int CHANGE_BYTES = 128;
    private static final int MOST_BYTES_UNANNOUNCED = 64 << 10;

    private final List<Subscription> subscriptions = new CopyOnWriteArrayList<>();

    private long publishedBytes;
    private volatile long published;
    private volatile Tree tree = Tree.INITIAL;
    private volatile Situation situation;

    public Feed(long nowNanos) {
        situation = new Situation(Role.LOOKING, nowNanos, nowNanos, false);
    }

    public Tree tree() {
        return tree;
    }

    public Situation situation() {
        return situation;
    }

    public synchronized void committed(List<Step> steps) {
        tree = steps.get(steps.size() - 1).tree();
        if (subscriptions.isEmpty()) {
            return;
        }
        for (Subscription subscription : subscriptions) {
            subscription.dropIfTooFarBehind();
        }
        var news = new News.Committed(steps, weigh(steps));
        publishedBytes += news.bytes();
        publish(news);
        boolean concernsAll = !areAllWrites(steps);
        for (Subscription subscription : subscriptions) {
            if (concernsAll || subscription.wantsWrites()) {
                subscription.wake.run();
            }
        }
    }

    /** Anything else may be news for a lane that has no write under way. */
    private static boolean areAllWrites(List<Step> steps) {
        for (Step step : steps) {
            if (!(step.txn() instanceof Txn.Write || step.txn() instanceof Txn.Failed)) {
                return false;
            }
        }
        return true;
    }

    private static long weigh(List<Step> steps) {
        long bytes = (long) STEP_BYTES * steps.size();
        for (Step step : steps) {
            if (step.txn() instanceof Txn.Write write) {
                for (Change change : write.changes()) {
                    // Data is there twice: in its node, and in the array that brought it.
                    bytes += CHANGE_BYTES + change.path().length() + 2L * change.dataLength();
                }
            } else if (step.txn() instanceof Txn.Closed) {
                for (Effect effect : step.effects()) {
                    bytes += CHANGE_BYTES + effect.change().path().length();
                }
            }
        }
        return bytes;
    }

    public int subscriberCount() {
        return subscriptions.size();
    }

    public synchronized void restored(Tree replacement) {
        tree = replacement;
        publish(new News.Restored(replacement));
        wakeAll();
    }

    public synchronized void roleChanged(Role role, long nowNanos) {
        long since = role == situation.role() ? situation.sinceNanos() : nowNanos;
        // A single server needs no lease, and so has been in touch up to this moment.
        situation = new Situation(
                role,
                since,
                situation.role() == Role.STANDALONE ? nowNanos : situation.inTouchNanos(),
                situation.founded() || role != Role.LOOKING);
        publish(new News.RoleChanged(situation, nowNanos));
        wakeAll();
    }

    /** Lanes that are open learn of it with the next role. */
    public synchronized void founded(boolean founded) {
        situation = new Situation(situation.role(), situation.sinceNanos(), situation.inTouchNanos(), founded);
    }

    /** Has the lanes act as if the present role were new. */
    public synchronized void repeatRole(long nowNanos) {
        publish(new News.RoleChanged(situation, nowNanos));
        wakeAll();
    }

    /** Wakes nobody: a lane catches up before it looks at a lease. */
    public synchronized void renewed(long sentNanos, long nowNanos) {
        if (sentNanos - situation.inTouchNanos() > 0) {
            situation = new Situation(situation.role(), situation.sinceNanos(), sentNanos, situation.founded());
            publish(new News.Renewed(situation, nowNanos));
        }
    }

    /** {@code wake} is called on the publishing thread, and must not block. */
    public synchronized Subscription subscribe(Runnable wake, LongSupplier maxLagBytes) {
        var subscription = new Subscription(wake, maxLagBytes);
        subscriptions.add(subscription);
        return subscription;
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // Callers hold the lock.
    private void publish(News news) {
        for (Subscription subscription : subscriptions) {
            if (!subscription.overtaken) {
                subscription.queue.add(news);
            }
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

        private final LongSupplier maxLagBytes;
        private long taken = published;
        private volatile long takenBytes = publishedBytes;
        private volatile boolean overtaken;
        private volatile boolean awaitsWrites = true;
        private boolean cancelled;
        private Tree seenTree = tree;
        private Situation seenSituation = situation;

        private Subscription(Runnable wake, LongSupplier maxLagBytes) {
            this.wake = wake;
            this.maxLagBytes = maxLagBytes;
        }

        /** Rises with the memory that the commits taken so far have added. */
        public long takenBytes() {
            return takenBytes;
        }

        /**
         * A lane that awaits no write is not woken for each, and takes them at its next input or tick. One that begins to
         * must drain after this call.
         */
        public void awaitWrites(boolean awaits) {
            awaitsWrites = awaits;
        }

        /** A lane that is left asleep must stay well within its limit, or it would be dropped for a lag not its own. */
        private boolean wantsWrites() {
            return awaitsWrites
                    || publishedBytes - takenBytes > Math.min(MOST_BYTES_UNANNOUNCED, maxLagBytes.getAsLong() / 8);
        }

        /** True for one lane, which does what only one should. */
        public boolean isOldest() {
            return subscriptions.indexOf(this) == 0;
        }

        public Tree tree() {
            return seenTree;
        }

        public Situation situation() {
            return seenSituation;
        }

        /** Takes all that is published. Whatever {@code reader} calls sees the state as of the item it was given. */
        @SuppressWarnings("NonAtomicVolatileUpdate") // Only the lane writes it.
        public void drainTo(Reader reader) {
            for (long until = published; taken < until && !cancelled; taken++) {
                News news = queue.poll();
                // The flag is set before the queue is emptied, so while it is clear nothing has been skipped.
                if (overtaken) {
                    skipToPresent();
                    reader.overtaken();
                    return;
                }
                if (news instanceof News.Committed committed) {
                    takenBytes += committed.bytes();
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

        /** The replica cannot wait for a lane, and the commits that a lane has yet to take keep their trees alive. */
        private void dropIfTooFarBehind() {
            if (!overtaken && publishedBytes - takenBytes > maxLagBytes.getAsLong()) {
                overtaken = true;
                queue.clear();
            }
        }

        private void skipToPresent() {
            synchronized (Feed.this) {
                taken = published;
                takenBytes = publishedBytes;
                seenTree = tree;
                seenSituation = situation;
                overtaken = false;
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

        /** The lane fell too far behind, and has skipped to the present. */
        void overtaken();
    }
}
