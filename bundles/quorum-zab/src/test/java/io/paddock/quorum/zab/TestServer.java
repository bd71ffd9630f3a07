package io.paddock.quorum.zab;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.paddock.api.replication.Role;
import io.paddock.quorum.ListMachine;
import io.paddock.quorum.MemoryJournal;
import io.paddock.quorum.membership.Membership;
import io.paddock.quorum.membership.PeerAddress;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One server of a {@link TestEnsemble}. Its disk outlives its process. */
final class TestServer implements Network {
    final long id;
    final MemoryJournal disk = new MemoryJournal(this::scheduleDisk);
    Membership file;
    boolean emptyServersVote;
    ListMachine machine = new ListMachine();
    Zab zab;
    Set<Long> trusted = Set.of();

    private final TestEnsemble ensemble;
    private final ArrayDeque<Runnable> inbox = new ArrayDeque<>();
    private int life;
    private boolean paused;
    private boolean diskStalled;

    TestServer(TestEnsemble ensemble, long id, Membership file) {
        this.ensemble = ensemble;
        this.id = id;
        this.file = file;
    }

    boolean isUp() {
        return zab != null;
    }

    Role role() {
        return isUp() ? machine.role : Role.LOOKING;
    }

    List<String> words() {
        return machine.committed.words();
    }

    long epoch() {
        return disk.standing().acceptedEpoch();
    }

    void start() {
        machine = new ListMachine();
        disk.recover(machine);
        var settings = new Settings(
                id,
                file,
                ensemble.standaloneEnabled,
                ensemble.reconfigEnabled,
                emptyServersVote,
                Duration.ofSeconds(1),
                Duration.ofSeconds(4),
                Duration.ofSeconds(8));
        zab = new Zab(
                settings, ensemble.limits, machine, disk, this, task -> run(0, task), ensemble::nanos, ensemble.random);
        zab.start();
        tick();
    }

    private void tick() {
        zab.tick();
        run(zab.tickNanos(), this::tick);
    }

    /** Runs a task on this process after a delay, unless it has died by then. */
    void run(long delayNanos, Runnable task) {
        int thisLife = life;
        ensemble.after(delayNanos, () -> {
            if (life == thisLife && isUp()) {
                inbox.add(task);
                work();
            }
        });
    }

    private void work() {
        while (!paused && !inbox.isEmpty()) {
            inbox.remove().run();
            ensemble.check(this);
        }
    }

    void submit(String word) {
        run(0, () -> zab.submit(word.getBytes(UTF_8)));
    }

    /** Cuts the power. Some of what was written, but not yet durable, survives. */
    void kill() {
        life++;
        zab = null;
        paused = false;
        diskStalled = false;
        inbox.clear();
        trusted = Set.of();
        disk.crash(ensemble.random.nextInt(disk.pendingCalls() + 1));
        ensemble.unlinkAll(id);
    }

    void stop() {
        run(
                0,
                () -> zab.stop(() -> ensemble.after(0, () -> {
                    disk.close();
                    kill();
                })));
        ensemble.await(() -> !isUp());
    }

    void restart() {
        stop();
        start();
    }

    void wipe() {
        kill();
        disk.copy(new MemoryJournal());
    }

    void pause(boolean stopped) {
        paused = stopped;
        work();
    }

    void stallDisk(boolean stalled) {
        diskStalled = stalled;
        for (int i = disk.pendingCalls(); i > 0; i--) {
            scheduleDisk();
        }
    }

    private void scheduleDisk() {
        ensemble.after(ensemble.delay(), () -> {
            if (!diskStalled) {
                disk.step();
            }
        });
    }

    @Override
    public void reach(List<PeerAddress> own, Map<Long, List<PeerAddress>> peers) {
        trusted = Set.copyOf(peers.keySet());
    }

    @Override
    public void send(long peer, Message message) {
        ensemble.send(id, peer, message);
    }

    @Override
    public void flush() {}

    @Override
    public void disconnect(long peer) {
        ensemble.hangUp(id, peer);
    }
}
