package io.paddock.simulator.client;

import io.paddock.protocol.OpCode;
import io.paddock.simulator.world.World;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Keeps clients busy with bursts of requests on a few nodes, so that they meet often. */
public final class Workload {
    private static final List<String> PARENTS = List.of("/a", "/b");
    private static final List<String> LEAVES = List.of("/a/x", "/a/y", "/b/x", "/c", "/d");
    private static final List<String> NODES =
            Stream.concat(PARENTS.stream(), LEAVES.stream()).toList();
    private static final List<OpCode> READS = List.of(OpCode.GET_DATA, OpCode.EXISTS, OpCode.GET_CHILDREN2);
    private static final int MOST_UNANSWERED = 24;

    private final Auditor auditor;
    private final World world;
    private final long meanPause;
    private final List<LockRecipe> locks = new ArrayList<>();
    private boolean stopped;

    public Workload(Auditor auditor, long meanPause) {
        this.auditor = auditor;
        this.world = auditor.ensemble.world();
        this.meanPause = meanPause;
    }

    public void employ(Client client) {
        work(client, new LockRecipe(client, locks));
    }

    public void stop() {
        stopped = true;
    }

    private void work(Client client, LockRecipe lock) {
        if (stopped) {
            return;
        }
        if (client.isConnected() && client.unanswered() < MOST_UNANSWERED) {
            for (int left = world.oneIn(4) ? world.random().nextInt(2, 8) : 1; left > 0; left--) {
                act(client, lock);
            }
        }
        world.after(world.random().nextLong(2 * meanPause), () -> work(client, lock));
    }

    private void act(Client client, LockRecipe lock) {
        switch (world.random().nextInt(16)) {
            case 0, 1, 2 -> client.send(Request.sureWrite(data()));
            case 3, 4, 5, 6 -> client.send(new Request.Write(writeTo(world.pick(NODES))));
            case 7 -> client.send(multi());
            case 8, 9, 10, 11 -> client.send(read());
            case 12 -> {
                client.send(new Request.Sync());
                client.send(read());
            }
            case 13 -> client.send(world.oneIn(8) ? new Request.WatchSubtree(world.pick(PARENTS)) : read());
            default -> lock.advance();
        }
    }

    private Request read() {
        return new Request.Read(world.pick(READS), world.oneIn(6) ? "/" : world.pick(NODES), world.oneIn(2));
    }

    private Request multi() {
        List<Operation> operations = new ArrayList<>();
        for (String path : LEAVES) {
            if (world.oneIn(3)) {
                operations.add(world.oneIn(4) ? new Operation.Check(path, version()) : writeTo(path));
            }
        }
        return new Request.Multi(operations);
    }

    private Operation writeTo(String path) {
        return switch (world.random().nextInt(5)) {
            case 0, 1 ->
                new Operation.Create(
                        path,
                        data(),
                        world.oneIn(LEAVES.contains(path) ? 2 : 8),
                        false,
                        world.oneIn(4) ? Operation.Create.ALSO_OPEN : Operation.Create.OPEN);
            case 2 -> new Operation.Delete(path, version());
            default -> new Operation.SetData(path, data(), version());
        };
    }

    private int version() {
        return world.oneIn(4) ? world.random().nextInt(2) : Operation.ANY_VERSION;
    }

    private byte[] data() {
        return auditor.newData(world.oneIn(10) ? world.random().nextInt(300) : 0);
    }
}
