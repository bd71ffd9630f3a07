package io.paddock.server.limits;

import io.paddock.internal.transport.Limit;
import java.net.InetSocketAddress;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;

/**
 * The memory that one lane's connections hold: watches, identities, unread replies and waiting input. When all lanes
 * together pass {@link Limit#CONNECTION_MEMORY}, those with more than an equal share close their greediest connections.
 */
public final class Holdings {
    /** The other lanes hear of growth in steps, to keep a shared counter off the hot path. */
    private static final int STEP_BYTES = 256 << 10;

    private final Limiter limiter;
    private final LongSupplier laneCount;
    private final Set<Account> accounts = new LinkedHashSet<>();
    private long bytes;
    private long published;

    public Holdings(Limiter limiter, LongSupplier laneCount) {
        this.limiter = limiter;
        this.laneCount = laneCount;
    }

    /** {@code evict} must close the account. It can run inside any {@link Account#add} of this lane. */
    public Account open(InetSocketAddress client, LongConsumer evict) {
        var account = new Account(client.getHostString(), evict);
        accounts.add(account);
        return account;
    }

    /** Tells the other lanes what this one holds, and makes room if that is too much. */
    public void settle() {
        long total = publish();
        long limit = limiter.get(Limit.CONNECTION_MEMORY);
        long share = limit / Math.max(1, laneCount.getAsLong());
        if (total > limit && bytes > share) {
            // Going an eighth further spreads the cost of the search over many connections.
            evictDownTo(Math.max(share, bytes - (total - limit)) - share / 8);
            publish();
        }
    }

    private long publish() {
        long total = limiter.addConnectionMemory(bytes - published);
        published = bytes;
        return total;
    }

    /** Size is weighed by what the whole address holds, so that spreading over many connections hides nobody. */
    private void evictDownTo(long target) {
        Map<String, Long> byAddress = new HashMap<>();
        accounts.forEach(account -> byAddress.merge(account.address, account.held, Long::sum));
        List<Account> greediestFirst = accounts.stream()
                .sorted(Comparator.comparingDouble(
                        account -> -(double) account.held * byAddress.getOrDefault(account.address, 0L)))
                .toList();
        for (Iterator<Account> each = greediestFirst.iterator(); bytes > target && each.hasNext(); ) {
            Account account = each.next();
            account.evict.accept(account.held);
        }
    }

    /** What one connection holds. */
    public final class Account {
        private final String address;
        private final LongConsumer evict;
        private long held;
        private long measured;
        private boolean closed;

        private Account(String address, LongConsumer evict) {
            this.address = address;
            this.evict = evict;
        }

        public void add(long more) {
            if (!closed) {
                held += more;
                bytes += more;
                if (bytes - published > STEP_BYTES) {
                    settle();
                }
            }
        }

        /** Replaces the part that is looked up from time to time, rather than followed change by change. */
        public void measured(long now) {
            long before = measured;
            measured = now;
            if (now != before) {
                add(now - before);
            }
        }

        public void close() {
            add(-held);
            closed = true;
            accounts.remove(this);
        }
    }
}
