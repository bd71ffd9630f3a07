package io.paddock.api.replication;

import java.util.List;
import java.util.function.Consumer;
import org.osgi.annotation.versioning.ProviderType;

/**
 * A member's disk. Calls return at once, and reach the disk in the order made: after a crash, what is there is the
 * result of some prefix of them. Callbacks come on any thread, and must neither block nor throw. Those of
 * {@link #whenDurable} keep their order, and so do those of {@link #read}, but a read never holds up a later
 * {@code whenDurable}, which may overtake it. If the disk fails, no further callback comes. The caller bounds the bytes
 * that it has appended and not yet seen durable.
 */
@ProviderType
public interface Journal extends AutoCloseable {
    /** The standing last given to {@link #store}, or else the one recovered. */
    Standing standing();

    void store(Standing standing);

    /**
     * Adds an entry that follows the last one.
     *
     * @param committed a zxid, at most {@code entry.last()}, up to which this log is known to be committed
     */
    void append(Entry entry, long committed);

    /** Removes the entries after {@code zxid}, none of which is committed. */
    void truncateAfter(long zxid);

    /** Replaces the whole history with {@code snapshot}, atomically. The next entry follows its zxid. */
    void install(Snapshot snapshot);

    /** Runs {@code done} once every earlier call is on disk. */
    void whenDurable(Runnable done);

    /**
     * Reads consecutive entries, starting with the oldest kept whose {@code last} is above {@code afterZxid}, until they
     * pass {@code maxBytes} or the log ends. It sees every earlier call. The first entry's {@code previous} tells the
     * caller whether the log reaches back far enough. A read never bridges damage, and may be empty.
     */
    void read(long afterZxid, int maxBytes, Consumer<List<Entry>> done);

    /** Finishes the earlier calls, records the commit point and releases the directory. It blocks until then. */
    @Override
    void close();
}
