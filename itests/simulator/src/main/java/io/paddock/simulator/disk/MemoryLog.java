package io.paddock.simulator.disk;

import io.paddock.api.storage.TransactionLog;
import io.paddock.simulator.world.Milestone;
import io.paddock.simulator.world.World;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A log in three parts: what is synced, what the operating system has cached, and what the process has buffered. */
final class MemoryLog implements TransactionLog {
    private record Stored(long key, byte[] bytes, boolean whole) {}

    private final World world;
    private final Drive.Trap steps;
    private final List<Stored> batches = new ArrayList<>();
    private int synced;
    private int flushed;

    MemoryLog(World world, Drive.Trap steps) {
        this.world = world;
        this.steps = steps;
    }

    @Override
    public void append(long key, ByteBuffer batch) throws IOException {
        steps.at(DiskStep.BEFORE_APPEND);
        byte[] bytes = new byte[batch.remaining()];
        batch.get(bytes);
        batches.add(new Stored(key, bytes, true));
    }

    @Override
    public void flush() throws IOException {
        steps.at(DiskStep.BEFORE_FLUSH);
        flushed = batches.size();
    }

    @Override
    public void sync() throws IOException {
        steps.at(DiskStep.BEFORE_SYNC);
        synced = flushed;
        steps.at(DiskStep.AFTER_SYNC);
    }

    @Override
    public void read(long key, Visitor visitor) throws IOException {
        for (int i = countUpTo(key); i < flushed; i++) {
            if (!visitor.visit(batches.get(i).key(), batches.get(i).bytes())) {
                return;
            }
        }
    }

    @Override
    public void truncateAfter(long key) throws IOException {
        int kept = countUpTo(key);
        keep(world.random().nextInt(kept, batches.size() + 1));
        steps.at(DiskStep.INSIDE_TRUNCATION);
        keep(kept);
        flushed = kept;
        synced = kept;
    }

    @Override
    public void purgeBefore(long key) throws IOException {
        steps.at(DiskStep.BEFORE_PURGE);
        int purged = Math.min(synced, countUpTo(key - 1));
        batches.subList(0, purged).clear();
        synced -= purged;
        flushed -= purged;
    }

    @Override
    public String locate(long key) {
        return "batch " + countUpTo(key);
    }

    @Override
    public void close() throws IOException {
        flush();
        sync();
    }

    boolean hasSynced(long key) {
        int index = countUpTo(key) - 1;
        return index >= 0
                && index < synced
                && batches.get(index).key() == key
                && batches.get(index).whole();
    }

    /** A buffer may have spilled any part of itself. */
    void loseBuffer() {
        int spilled = world.random().nextInt(flushed, batches.size() + 1);
        if (spilled < batches.size()) {
            world.reached(Milestone.UNSYNCED_WRITE_LOST);
        }
        keep(spilled);
        if (spilled > flushed && world.oneIn(2)) {
            batches.add(tear(batches.remove(spilled - 1)));
        }
        flushed = spilled;
    }

    /** The cache is written back in no order, so a later batch may outlive an earlier one. */
    void loseCache() {
        List<Stored> cached = List.copyOf(batches.subList(synced, batches.size()));
        keep(synced);
        for (Stored batch : cached) {
            switch (world.random().nextInt(3)) {
                case 0 -> world.reached(Milestone.UNSYNCED_WRITE_LOST);
                case 1 -> batches.add(tear(batch));
                default -> batches.add(batch);
            }
        }
        flushed = batches.size();
        synced = flushed;
    }

    private Stored tear(Stored batch) {
        world.reached(Milestone.UNSYNCED_WRITE_TORN);
        byte[] start = Arrays.copyOf(batch.bytes(), world.random().nextInt(batch.bytes().length + 1));
        byte[] torn = world.oneIn(2) ? start : Arrays.copyOf(start, batch.bytes().length);
        return new Stored(batch.key(), torn, batch.whole() && Arrays.equals(torn, batch.bytes()));
    }

    private void keep(int count) {
        batches.subList(count, batches.size()).clear();
        flushed = Math.min(flushed, count);
        synced = Math.min(synced, count);
    }

    private int countUpTo(long key) {
        int count = batches.size();
        while (count > 0 && batches.get(count - 1).key() > key) {
            count--;
        }
        return count;
    }
}
