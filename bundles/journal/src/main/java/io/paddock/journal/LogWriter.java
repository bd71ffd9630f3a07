package io.paddock.journal;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.paddock.api.Zxid;
import io.paddock.api.replication.Entry;
import io.paddock.api.replication.Standing;
import io.paddock.api.storage.Checkpoint;
import io.paddock.wire.WireWriter;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The end of the log, and the manifest that vouches for it. Only the call queue's current step uses it. */
final class LogWriter {
    private static final Logger LOG = LoggerFactory.getLogger(LogWriter.class);

    private final Disk disk;
    private final Environment environment;
    private final WireWriter encoded = new WireWriter(16 << 10);
    private Manifest manifest;
    private long last;
    private long flushed;
    private volatile long durable;
    private long committed;

    /** Takes over a log that is synced up to {@code last}, where it ends. */
    LogWriter(Disk disk, Environment environment, Manifest manifest, long last, long committed) {
        this.disk = disk;
        this.environment = environment;
        this.manifest = manifest;
        this.committed = committed;
        endAt(last);
    }

    long last() {
        return last;
    }

    /** Any thread may call this. */
    long durable() {
        return durable;
    }

    /** Adds an entry, and returns the bytes that it takes. */
    int append(Entry entry, long commitPoint) throws IOException {
        if (entry.previous() != last || entry.last() <= last) {
            throw new IllegalStateException("the entry " + Zxid.toString(entry.last()) + " follows "
                    + Zxid.toString(entry.previous()) + ", but the log ends at " + Zxid.toString(last));
        }
        last = entry.last();
        noteCommitted(commitPoint);
        new Batch(entry, durable, committed).encode(encoded);
        disk.log().append(last, ByteBuffer.wrap(encoded.array(), 0, encoded.size()));
        return encoded.size();
    }

    void noteCommitted(long zxid) {
        committed = Math.max(committed, Math.min(zxid, last));
    }

    /** Makes the entries as safe as an acknowledgement needs them. */
    void endGroup() throws IOException {
        if (manifest.requiredKey() == 0 && last > manifest.origin().zxid()) {
            // From the first acknowledged entry on, a missing log must not pass for an empty one.
            seal();
        } else if (environment.settings().get().forceSync()) {
            sync();
        } else {
            flush();
        }
    }

    private void flush() throws IOException {
        if (flushed != last) {
            disk.log().flush();
            flushed = last;
        }
    }

    void sync() throws IOException {
        if (durable == last) {
            return;
        }
        flush();
        long began = environment.nanoClock().getAsLong();
        disk.log().sync();
        durable = last;
        long took = environment.nanoClock().getAsLong() - began;
        if (took > environment.settings().get().slowSyncNanos()) {
            LOG.warn(
                    "Syncing the transaction log took {} ms, and every write waited for it. A disk of its own for"
                            + " dataLogDir may help.",
                    NANOSECONDS.toMillis(took));
        }
    }

    /** Syncs the log, and records in the manifest how far it reaches. */
    void seal() throws IOException {
        store(manifest.standing());
    }

    void store(Standing standing) throws IOException {
        sync();
        replace(manifest.with(standing).with(new Manifest.Marks(last, committed, false)));
    }

    /** Voids the entries after {@code zxid} in one atomic step, and removes them. No read may be under way. */
    void truncateAfter(long zxid) throws IOException {
        if (zxid >= last) {
            return;
        }
        if (zxid < committed) {
            throw new IllegalStateException("a truncation to " + Zxid.toString(zxid)
                    + " would remove entries committed up to " + Zxid.toString(committed));
        }
        sync();
        List<Entry> removed = LogReader.read(disk.log(), zxid, last, 0).entries();
        if (removed.isEmpty() || removed.get(0).previous() > zxid) {
            throw new IOException("the log is damaged in " + disk.log().locate(zxid));
        }
        replace(manifest.with(new Manifest.Marks(removed.get(0).previous(), committed, true)));
        removeVoidEntries();
    }

    /** Says that the checkpoint {@code number} replaces the whole history, from the moment that the store holds it. */
    void beginInstall(long number) throws IOException {
        seal();
        replace(manifest.whileInstalling(number));
    }

    /** Drops the history that {@code installed} replaces. No read may be under way. */
    void finishInstall(Checkpoint installed) throws IOException {
        replace(manifest.afterInstalling(installed));
        committed = installed.zxid();
        removeVoidEntries();
    }

    private void removeVoidEntries() throws IOException {
        disk.log().truncateAfter(manifest.requiredKey());
        endAt(manifest.marks().durable());
        seal();
    }

    private void endAt(long zxid) {
        last = zxid;
        flushed = zxid;
        durable = zxid;
    }

    private void replace(Manifest changed) throws IOException {
        byte[] bytes = ManifestFormat.encode(changed);
        // Comparing the records instead would cost start-up the linking of four generated equals methods.
        if (!Arrays.equals(bytes, ManifestFormat.encode(manifest))) {
            disk.manifest().replace(bytes);
            manifest = changed;
        }
    }
}
