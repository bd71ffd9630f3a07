package io.paddock.server.guard;

import io.paddock.api.replication.EnsembleStatus;
import io.paddock.api.replication.EnsembleStatus.MemberStatus;
import io.paddock.server.context.Context;
import io.paddock.server.status.Cooldown;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * How much more the leader may log before a voter lacks the space for the checkpoint that would free its log. A member
 * reports its room as of a zxid, and the leader takes off what it has proposed since, so a late report is not spent twice.
 */
public final class LogBudget {
    public static final String FACT = "logRoom";

    private static final Logger LOG = LoggerFactory.getLogger(LogBudget.class);
    private static final Pattern REPORT = Pattern.compile("(\\d{1,18}) at (\\p{XDigit}{1,16})");

    /** More than can be written between two reports. A member with so much reports nothing. */
    private static final long AMPLE_BYTES = 4L << 30;

    private static final int MARKS_KEPT = 256;

    /** What {@link #spent} may rise to, and whose disk says so. */
    private record Ceiling(long bytes, long serverId) {
        static final Ceiling NONE = new Ceiling(Long.MAX_VALUE, 0);

        Ceiling orLower(Ceiling other) {
            return other.bytes < bytes ? other : this;
        }
    }

    private final Context context;
    private final Cooldown warnings = new Cooldown();

    /** What had been spent by some recent zxids. */
    private final TreeMap<Long, Long> marks = new TreeMap<>(Map.of(0L, 0L));

    private volatile LongSupplier diskRoom = () -> Long.MAX_VALUE;
    private long spent;
    private long spentAtZxid;
    private String fact = "";
    private Ceiling own = Ceiling.NONE;
    private Ceiling others = Ceiling.NONE;

    public LogBudget(Context context) {
        this.context = context;
    }

    /** {@code room} tells, without blocking, how many bytes this member may still log. */
    public void followDisk(LongSupplier room) {
        diskRoom = room;
    }

    /** This and the methods below run on the replica's thread. */
    public void measure(long committedZxid) {
        marks.put(spentAtZxid, spent);
        if (marks.size() > MARKS_KEPT) {
            marks.pollFirstEntry();
        }
        long room = Math.max(0, diskRoom.getAsLong());
        boolean ample = room >= AMPLE_BYTES;
        fact = ample ? "" : room + " at " + Long.toHexString(committedZxid);
        own = ample ? Ceiling.NONE : ceiling(context.serverId(), room, committedZxid);
    }

    public String fact() {
        return fact;
    }

    /** As with the tree's limit, a voter that is away has no say. */
    public void review(EnsembleStatus status) {
        others = Ceiling.NONE;
        for (MemberStatus member : status.members()) {
            Matcher report = REPORT.matcher(member.facts().getOrDefault(FACT, ""));
            if (member.id() != status.serverId() && member.voter() && report.matches()) {
                others = others.orLower(ceiling(
                        member.id(), Long.parseLong(report.group(1)), Long.parseUnsignedLong(report.group(2), 16)));
            }
        }
    }

    private Ceiling ceiling(long serverId, long room, long zxid) {
        Map.Entry<Long, Long> mark = marks.floorEntry(zxid);
        return new Ceiling((mark == null ? marks.firstEntry() : mark).getValue() + room, serverId);
    }

    public boolean fits(long bytes) {
        return spent + bytes <= own.orLower(others).bytes();
    }

    public void spend(long zxid, long bytes) {
        spentAtZxid = zxid;
        spent += bytes;
    }

    public void refused() {
        if (warnings.allows(context.clock().nanos())) {
            LOG.warn(
                    "Writes other than deletes fail with QuotaExceeded: the disk of server {} has no room for more log."
                            + " Free space on that disk, or delete nodes",
                    own.orLower(others).serverId());
        }
    }
}
