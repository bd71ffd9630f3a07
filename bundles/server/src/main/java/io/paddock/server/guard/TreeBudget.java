package io.paddock.server.guard;

import io.paddock.api.replication.EnsembleStatus;
import io.paddock.api.replication.EnsembleStatus.MemberStatus;
import io.paddock.server.context.Context;
import io.paddock.server.status.Cooldown;
import io.paddock.tree.Tree;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * How large the tree may grow: the tightest of the limits that the voters report. A proposed write must succeed on every
 * member, so only the leader refuses one. A limit is a size and not a remainder, so that a late report cannot be spent twice.
 */
public final class TreeBudget {
    public static final String FACT = "treeLimit";

    private static final Logger LOG = LoggerFactory.getLogger(TreeBudget.class);
    private static final long MEGABYTE = 1 << 20;

    /** The young generation of a small heap, and the server itself. */
    private static final long WORKING_BYTES = 96 * MEGABYTE;

    private final Context context;
    private final Cooldown warnings = new Cooldown();
    private final AtomicLong refusals = new AtomicLong();
    private volatile long memoryBytes = Long.MAX_VALUE;
    private volatile LongSupplier diskRoom = () -> Long.MAX_VALUE;
    private volatile TreeLimit tightest = TreeLimit.NONE;
    private TreeLimit own = TreeLimit.NONE;
    private TreeLimit others = TreeLimit.NONE;

    public TreeBudget(Context context) {
        this.context = context;
    }

    /** Half of the heap stays free: a checkpoint or a sync can hold an old tree while every node is replaced. */
    public static long shareOf(long maxHeapBytes) {
        return Math.max(maxHeapBytes / 4, (maxHeapBytes - WORKING_BYTES) / 2);
    }

    public void limitMemory(long bytes) {
        memoryBytes = bytes;
    }

    /** {@code room} tells, without blocking, by how many bytes the tree may still grow on this member's disks. */
    public void followDisk(LongSupplier room) {
        diskRoom = room;
    }

    public long limitBytes() {
        return tightest.bytes();
    }

    public String cause() {
        return tightest.cause();
    }

    public long refusals() {
        return refusals.get();
    }

    /** This and the methods below run on the replica's thread. */
    public void measure(Tree committed) {
        long room = diskRoom.getAsLong();
        long memory = memoryBytes;
        own = room >= memory - committed.heapBytes() && room > 0
                ? new TreeLimit(memory, context.serverId(), false)
                : new TreeLimit(room > 0 ? committed.heapBytes() + room : 0, context.serverId(), true);
        tightest = own.orTighter(others);
    }

    public String fact() {
        return own.fact();
    }

    /** A voter that is away sets no limit, or one full disk could stop growth for as long as its server is down. */
    public void review(EnsembleStatus status) {
        others = TreeLimit.NONE;
        for (MemberStatus member : status.members()) {
            if (member.id() != status.serverId() && member.voter()) {
                others = others.orTighter(
                        TreeLimit.parse(member.id(), member.facts().getOrDefault(FACT, "")));
            }
        }
        tightest = own.orTighter(others);
    }

    public void refused(Tree tree) {
        refusals.incrementAndGet();
        if (warnings.allows(context.clock().nanos())) {
            TreeLimit limit = tightest;
            LOG.warn(
                    "Writes that grow the tree fail with QuotaExceeded: at {} MB it is as large as {} allows. {}",
                    tree.heapBytes() / MEGABYTE,
                    limit.cause(),
                    limit.remedy());
        }
    }
}
