package io.paddock.simulator.world;

import java.util.ArrayDeque;
import java.util.concurrent.Executor;
import java.util.function.LongSupplier;

/** A thread. It runs its tasks in order, whenever it happens to be scheduled. */
public final class Loop implements Executor {
    private final World world;
    private final LongSupplier typicalLatency;
    private final ArrayDeque<Runnable> tasks = new ArrayDeque<>();
    private int holds;
    private boolean awake;
    private boolean dead;

    public Loop(World world, LongSupplier typicalLatency) {
        this.world = world;
        this.typicalLatency = typicalLatency;
    }

    @Override
    public void execute(Runnable task) {
        if (!dead) {
            tasks.add(task);
            wake();
        }
    }

    /** Runs {@code task} again and again, with {@code delay} between the end of one run and the next. */
    public void repeat(LongSupplier delay, Runnable task) {
        execute(() -> {
            task.run();
            world.after(delay.getAsLong(), () -> repeat(delay, task));
        });
    }

    /** Stops the thread where it is, until as many calls of {@link #release}. */
    public void hold() {
        holds++;
    }

    public void release() {
        holds--;
        wake();
    }

    public void kill() {
        dead = true;
        tasks.clear();
    }

    /** Runs one task at once, if there is one, for a caller that blocks on it. */
    public boolean runOne() {
        Runnable task = tasks.poll();
        if (task != null) {
            task.run();
        }
        return task != null;
    }

    private void wake() {
        if (!awake && holds == 0 && !tasks.isEmpty()) {
            awake = true;
            world.after(world.latency(typicalLatency.getAsLong()), this::runSlice);
        }
    }

    private void runSlice() {
        int slice = world.oneIn(4) ? 1 : tasks.size() + 1;
        while (slice > 0 && holds == 0 && runOne()) {
            slice--;
        }
        awake = false;
        wake();
    }
}
