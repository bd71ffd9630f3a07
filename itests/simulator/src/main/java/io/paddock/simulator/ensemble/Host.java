package io.paddock.simulator.ensemble;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.paddock.api.Zxid;
import io.paddock.api.replication.Role;
import io.paddock.api.replication.StateMachine;
import io.paddock.quorum.membership.Membership;
import io.paddock.simulator.disk.DiskStep;
import io.paddock.simulator.disk.Drive;
import io.paddock.simulator.world.Milestone;
import io.paddock.simulator.world.Promise;
import io.paddock.simulator.world.World;
import java.io.IOException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A machine: a disk, a settings file, a wall clock, and perhaps a running server. */
public final class Host {
    private static final long CALENDAR_START_MILLIS = 1_800_000_000_000L;

    /** Unwinds the disk work of a process that has died in the middle of it. */
    private static final class Death extends Error {
        private static final long serialVersionUID = 1L;

        Death() {
            super("the process died", null, false, false);
        }
    }

    final Ensemble ensemble;

    private final World world;
    private final long id;
    private final Drive drive;
    private Membership file;
    private @Nullable ServerProcess process;
    private long clockErrorMillis;
    private long diskSlowdown = 1;
    private boolean diskHasFailed;
    private boolean hasServed;
    private boolean wiped;

    Host(Ensemble ensemble, long id, Membership file) {
        this.ensemble = ensemble;
        this.world = ensemble.world();
        this.id = id;
        this.file = file;
        this.drive = new Drive(world);
    }

    public long id() {
        return id;
    }

    public Drive drive() {
        return drive;
    }

    public Membership file() {
        return file;
    }

    /** Takes effect at the next start. */
    public void edit(Membership changed) {
        file = changed;
    }

    public boolean isUp() {
        return process != null;
    }

    public ServerProcess process() {
        return requireNonNull(process, "the server is down");
    }

    public StateMachine machine() {
        return process().machine();
    }

    public Role role() {
        return process == null ? Role.LOOKING : process.role();
    }

    public boolean serves() {
        return role() != Role.LOOKING;
    }

    public boolean leads() {
        return role() == Role.LEADER || role() == Role.STANDALONE;
    }

    public long epoch() {
        return process().standing().acceptedEpoch();
    }

    public long committed() {
        return machine().snapshot().zxid();
    }

    public boolean isLevel() {
        return serves()
                && committed() == ensemble.ledger().last()
                && machine().uncommitted().isEmpty();
    }

    /** Whether it has ever served from its present disk, and so is not an empty server. */
    public boolean hasServed() {
        return hasServed;
    }

    /** Starts the server, unless it runs. */
    public void start() {
        if (process != null) {
            return;
        }
        note("starts");
        diskHasFailed = false;
        process = new ServerProcess(this);
        try {
            process.recover();
        } catch (IOException e) {
            halted("it cannot recover", e);
        } catch (Death death) {
            note("died while it recovered");
        }
    }

    /** Stops the server as SIGTERM does. That takes a while. */
    public void stop() {
        note("is told to stop");
        process().shutDown();
    }

    /** Ends the process as SIGKILL does. The operating system closes its sockets and keeps its cache. */
    public void kill() {
        end("ends", true);
    }

    /** Nobody is told, and what was not synced may be lost. */
    public void cutPower() {
        end("loses power", false);
        drive.powerFailed();
    }

    public void wipe() {
        end("loses its disk", world.oneIn(2));
        drive.wipe();
        hasServed = false;
        wiped = true;
    }

    /** Runs {@code death}, which must end the process, at the first step of disk work that passes {@code test}. */
    public void dieAt(Predicate<DiskStep> test, Runnable death) {
        drive.set(step -> {
            if (test.test(step)) {
                note("is at " + step);
                world.reached(Milestone.CRASH_INSIDE_DISK_WORK);
                death.run();
                throw new Death();
            }
        });
    }

    /** Has the disk report one error, at the first step that passes {@code test}. The server may halt for it. */
    public void failAt(Predicate<DiskStep> test) {
        drive.set(step -> {
            if (test.test(step)) {
                note("has a disk error at " + step);
                drive.set(Drive.Trap.NONE);
                diskHasFailed = true;
                throw new IOException("Input/output error");
            }
        });
    }

    public void slowDisk(long factor) {
        diskSlowdown = factor;
    }

    public void stepClock(long millis) {
        clockErrorMillis += millis;
    }

    long wallMillis() {
        return CALENDAR_START_MILLIS + NANOSECONDS.toMillis(world.now()) + clockErrorMillis;
    }

    long diskLatency() {
        return ensemble.setup().diskLatency * diskSlowdown;
    }

    void served() {
        if (wiped && !hasServed) {
            world.reached(Milestone.WIPED_SERVER_BACK);
        }
        hasServed = true;
    }

    void halted(String reason, @Nullable Throwable cause) {
        if (diskHasFailed && cause instanceof IOException) {
            world.reached(Milestone.HALT_AT_DISK_ERROR);
            kill();
        } else {
            // Thrown from the top, where no server code can catch it.
            world.after(0, () -> {
                throw Promise.NO_CRASH.broken(this + " halted: " + reason, cause);
            });
        }
    }

    private void end(String how, boolean closesSockets) {
        note(how);
        if (process != null) {
            process.die(closesSockets);
            process = null;
        }
        drive.processDied();
    }

    private void note(String what) {
        world.trace(() -> this + " " + what);
    }

    String describe() {
        return this
                + (isUp()
                        ? " is " + role() + " in epoch " + epoch() + " at " + Zxid.toString(committed())
                        : " is down");
    }

    @Override
    public String toString() {
        return "server " + id;
    }
}
