package io.paddock.simulator.disk;

import io.paddock.journal.Disk;
import io.paddock.simulator.world.World;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** One machine's disk. It outlives the processes that use it. */
public final class Drive {
    private static final String PROVIDER = "memory";

    /** Sees each step of disk work, and may end it by throwing. */
    @FunctionalInterface
    public interface Trap {
        Trap NONE = step -> {};

        void at(DiskStep step) throws IOException;
    }

    private final World world;
    private final List<MemoryLog> wipedLogs = new ArrayList<>();
    private final Trap steps = this::step;
    private Trap trap = Trap.NONE;
    private MemoryLog log;
    private MemorySnapshots snapshots;
    private MemoryManifest manifest = new MemoryManifest(steps);

    public Drive(World world) {
        this.world = world;
        this.log = new MemoryLog(world, steps);
        this.snapshots = new MemorySnapshots(world, steps);
    }

    public Disk open() {
        return new Disk(manifest, PROVIDER, log, PROVIDER, snapshots);
    }

    public void set(Trap next) {
        trap = next;
    }

    private void step(DiskStep step) throws IOException {
        trap.at(step);
    }

    /** Loses what the process had not handed to the operating system. */
    public void processDied() {
        trap = Trap.NONE;
        log.loseBuffer();
    }

    /** Keeps, drops or tears each write that was not synced. */
    public void powerFailed() {
        log.loseCache();
    }

    public void wipe() {
        wipedLogs.add(log);
        log = new MemoryLog(world, steps);
        snapshots = new MemorySnapshots(world, steps);
        manifest = new MemoryManifest(steps);
    }

    /** Whether the entry that ends at {@code zxid} would survive a power cut. */
    public boolean holds(long zxid) {
        return log.hasSynced(zxid);
    }

    /** Whether it holds that entry, or did until a wipe, which no leader can know of at once. */
    public boolean vouchesFor(long zxid) {
        return holds(zxid) || wipedLogs.stream().anyMatch(wiped -> wiped.hasSynced(zxid));
    }
}
