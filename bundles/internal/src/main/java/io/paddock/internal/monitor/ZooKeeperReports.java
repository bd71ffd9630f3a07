package io.paddock.internal.monitor;

import java.util.List;
import java.util.Map;
import org.osgi.annotation.versioning.ProviderType;

/** The facts that both a four-letter word and an AdminServer command give, under ZooKeeper's names. */
@ProviderType
public interface ZooKeeperReports {
    /** What either says when it needs a server that is serving. */
    String NOT_SERVING = "This ZooKeeper instance is not currently serving requests";

    /** The whole tree's digest after one transaction. */
    record Digest(long zxid, long digest) {}

    /** How many sessions and paths {@link #watchedPaths} has, and how many pairs of them. */
    record WatchSummary(long connections, long paths, long watches) {}

    /** The keys of {@code mntr} without their prefix, in order. A value is a string, a long or a double. */
    Map<String, Object> monitor();

    /** The keys of {@code conf}, in order, without the membership. A value is a string or a long. */
    Map<String, Object> configuration();

    /** The keys of {@code envi}, in order. */
    Map<String, String> environment();

    /** The paths of {@code wchc}: by session, those with any watch but a one-shot watch on children. */
    Map<Long, List<String>> watchedPaths();

    /** The same, the other way round, as {@code wchp} has them. */
    Map<String, List<Long>> watchingSessions();

    WatchSummary watchSummary();

    /**
     * The sessions, by the second at which they expire unless they are heard from, in epoch milliseconds. One that
     * another server times is listed a whole timeout from now.
     */
    Map<Long, List<Long>> expiries();

    /** The digests at the last 1,024 zxids that are multiples of 128. */
    List<Digest> digests();

    /** A number that is kept for the tools that set it. Nothing is traced. */
    long traceMask();

    void setTraceMask(long mask);
}
