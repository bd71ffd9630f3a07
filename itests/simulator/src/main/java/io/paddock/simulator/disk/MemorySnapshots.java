package io.paddock.simulator.disk;

import static java.util.Objects.requireNonNull;

import io.paddock.api.storage.Checkpoint;
import io.paddock.api.storage.SnapshotStore;
import io.paddock.simulator.world.Milestone;
import io.paddock.simulator.world.World;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Checkpoints, each of which is whole or absent. */
final class MemorySnapshots implements SnapshotStore {
    private record Item(byte[] key, byte[] value, int checksum) {}

    private static final class Stored implements Sink {
        final List<Item> items = new ArrayList<>();
        long digest;

        @Override
        public void put(byte[] key, byte[] value, int checksum) {
            items.add(new Item(key, value, checksum));
        }

        @Override
        public void end(long sum) {
            digest = sum;
        }
    }

    private final World world;
    private final Drive.Trap steps;
    private final Map<Checkpoint, Stored> stored = new TreeMap<>(Comparator.comparingLong(Checkpoint::number));

    MemorySnapshots(World world, Drive.Trap steps) {
        this.world = world;
        this.steps = steps;
    }

    @Override
    public List<Checkpoint> list() {
        return List.copyOf(stored.keySet());
    }

    @Override
    public void write(Checkpoint checkpoint, Content content) throws IOException {
        var written = new Stored();
        content.writeTo(written);
        steps.at(DiskStep.BEFORE_CHECKPOINT);
        stored.put(checkpoint, written);
        world.reached(Milestone.CHECKPOINT);
        steps.at(DiskStep.AFTER_CHECKPOINT);
    }

    @Override
    public void read(Checkpoint checkpoint, Sink sink) throws IOException {
        world.reached(Milestone.RECOVERY_FROM_CHECKPOINT);
        Stored found = requireNonNull(stored.get(checkpoint));
        for (Item item : found.items) {
            sink.put(item.key(), item.value(), item.checksum());
        }
        sink.end(found.digest);
    }

    @Override
    public void delete(Checkpoint checkpoint) throws IOException {
        steps.at(DiskStep.BEFORE_CHECKPOINT_DELETE);
        stored.remove(checkpoint);
    }

    @Override
    public void close() {}
}
