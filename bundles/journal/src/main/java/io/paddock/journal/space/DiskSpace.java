package io.paddock.journal.space;

import io.paddock.api.monitor.Metric;
import io.paddock.journal.Reminder;
import io.paddock.journal.directory.Layout;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Works out how far the tree and the log may grow, so that a reserve and the next checkpoint still fit on the disks. */
public final class DiskSpace {
    private static final Logger LOG = LoggerFactory.getLogger(DiskSpace.class);

    /** Recovery writes a few small files. With less than this, it is not worth loading the tree. */
    private static final long LEAST_TO_OPEN = 32 << 10;

    private static final long LEAST_BETWEEN_MEASUREMENTS = 16 << 10;

    private final Volume data;
    private final Volume log;
    private final Reminder reminder = new Reminder();
    private final AtomicLong untilMeasured = new AtomicLong();
    private volatile LongSupplier nextCheckpointBytes = () -> 0;
    private volatile Runnable whenShort = () -> {};
    private volatile long room = Long.MAX_VALUE;
    private volatile long logRoom = Long.MAX_VALUE;
    private boolean warned;

    /** Throws if a disk is too full for a recovery. */
    public DiskSpace(Layout layout, Volume.Gauge gauge) throws IOException {
        Path dataFolder = Layout.folderIn(layout.dataDir());
        Path logFolder = Layout.folderIn(layout.dataLogDir());
        data = new Volume(dataFolder, gauge);
        log = dataFolder.equals(logFolder) || gauge.isShared(dataFolder, logFolder)
                ? data
                : new Volume(logFolder, gauge);
        for (Volume volume : List.of(data, log)) {
            if (volume.free() < LEAST_TO_OPEN) {
                throw new IOException("The disk under " + volume.folder() + " is full. Free some space on it.");
            }
        }
    }

    /** Begins to measure. {@code relief} is run whenever space is found short, and must not block. */
    public void watch(LongSupplier checkpointBytes, Runnable relief) {
        nextCheckpointBytes = checkpointBytes;
        whenShort = relief;
        measure();
    }

    public long room() {
        return room;
    }

    public long logRoom() {
        return logRoom;
    }

    long reserve() {
        return Math.min(data.reserve(), log.reserve());
    }

    /** Whether growth will soon be refused, unless old files go. */
    boolean isShort() {
        return room < reserve();
    }

    /** Takes note of bytes written to the log. The less room there is, the sooner it measures again. */
    public void logged(long bytes) {
        if (untilMeasured.addAndGet(-bytes) <= 0) {
            measure();
        }
    }

    /** Throws unless a checkpoint or its copy can go on. A log's own disk has no say: only a checkpoint can free it. */
    public void requireSpareForSnapshots() throws IOException {
        requireSpare(data);
    }

    /** Throws unless a copy of the log can go on. */
    public void requireSpareForLog() throws IOException {
        requireSpare(log);
    }

    private static void requireSpare(Volume volume) throws IOException {
        if (volume.free() < volume.reserve() / 2) {
            throw new IOException("the disk under " + volume.folder() + " is nearly full. Free some space on it");
        }
    }

    public List<Metric> metrics() {
        var metrics = new ArrayList<Metric>();
        metrics.add(new Metric.Gauge(
                "disk_room_bytes", "How far the tree may grow before a disk is down to its reserve.", (double) room));
        Stream.of(data, log)
                .distinct()
                .forEach(volume -> metrics.add(new Metric.Gauge(
                        "disk_free_bytes",
                        "Free space on the disk under a data directory.",
                        (double) volume.free(),
                        Map.of("directory", volume.folder().toString()))));
        return metrics;
    }

    /** The work of each second. */
    public void tend() {
        data.tend();
        if (!log.equals(data)) {
            log.tend();
        }
        measure();
    }

    synchronized void measure() {
        long checkpoint = nextCheckpointBytes.getAsLong();
        long free = data.free();
        long spare = free - data.reserve() - checkpoint;
        // On one disk, growth takes its room twice: in the log, and in the next checkpoint.
        long logSpare = log.equals(data) ? Math.min(spare, spare / 2) : log.free() - log.reserve();
        room = Math.min(spare, logSpare);
        // Overwrites may use a quarter of the reserve, so that a tree that cannot grow can still change.
        logRoom = (log.equals(data) ? spare : logSpare) + log.reserve() / 4;
        untilMeasured.set(Math.max(LEAST_BETWEEN_MEASUREMENTS, room / 16));
        report(logSpare < spare ? log : data, checkpoint);
        if (isShort()) {
            whenShort.run();
        }
    }

    private void report(Volume tightest, long checkpoint) {
        if (!isShort()) {
            if (warned) {
                warned = false;
                LOG.info("There is room on the disk again: the tree may grow by {}", size(room));
            }
        } else if (reminder.isDue(System.nanoTime())) {
            warned = true;
            LOG.warn(
                    "The disk under {} is low on space: {} free, of which {} is a reserve{}. Writes that grow the tree"
                            + " {}. Free some space (a set-aside folder there may be deleted), enlarge the disk or"
                            + " delete nodes.",
                    tightest.folder(),
                    size(tightest.free()),
                    size(tightest.reserve()),
                    tightest.equals(data) ? " and " + size(checkpoint) + " is kept for the next checkpoint" : "",
                    room > 0 ? "are refused after " + size(room) + " more" : "are refused");
        }
    }

    private static String size(long bytes) {
        return bytes < 10 << 20 ? (bytes >> 10) + " KiB" : (bytes >> 20) + " MiB";
    }
}
