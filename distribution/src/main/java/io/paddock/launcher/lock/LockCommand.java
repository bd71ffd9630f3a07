package io.paddock.launcher.lock;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.paddock.api.Printable;
import io.paddock.api.RefusedException;
import io.paddock.api.recipes.Lease;
import io.paddock.api.recipes.Lock;
import io.paddock.client.remote.RemoteClients;
import io.paddock.launcher.command.Command;
import io.paddock.launcher.command.Failure;
import io.paddock.launcher.command.Home;
import io.paddock.recipes.SessionRecipes;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;

/** Runs a command while it holds a lock. It prints nothing of its own but failures, and those to standard error. */
public final class LockCommand implements Command {
    static final int UNREACHABLE = 69;
    static final int TIMED_OUT = 75;
    static final int LOST = 76;
    static final int REFUSED = 77;

    private static final String TOKEN = "PADDOCK_FENCING_TOKEN";
    private static final long CHECK_MILLIS = 50;

    @Override
    public String name() {
        return "lock";
    }

    @Override
    public String arguments() {
        return "[--server HOSTS] [--timeout 10s] [OPTIONS] PATH -- COMMAND...";
    }

    @Override
    public String summary() {
        return "Runs COMMAND under a lock, and ends it if the lock is in doubt. docs/recipes.md has the options.";
    }

    @Override
    public int run(Home home, List<String> arguments) throws IOException, InterruptedException {
        // Standard output is the command's, and a logger would be slow to start.
        System.setProperty("slf4j.provider", "org.slf4j.helpers.NOP_FallbackServiceProvider");
        System.setProperty("slf4j.internal.verbosity", "WARN");
        LockOptions options;
        try {
            options = new LockOptions(arguments);
        } catch (IllegalArgumentException e) {
            throw misuse(Printable.of(String.valueOf(e.getMessage())));
        }
        var clients = new RemoteClients(options.servers(), options.transport());
        var recipes = new SessionRecipes(clients, options.session());
        var interruptions = new Interruptions();
        try {
            Lease lease = acquire(options.lock(recipes), options, clients, interruptions);
            Duration timeout = clients.grantedTimeout().orElseThrow();
            return supervise(lease, options, timeout, interruptions);
        } catch (InterruptedException e) {
            throw interruptions.cause();
        } finally {
            // Ending the session releases the lock. With no server, that would only be a wait.
            if (clients.grantedTimeout().isPresent()) {
                recipes.close();
            }
        }
    }

    private static Lease acquire(Lock lock, LockOptions options, RemoteClients clients, Interruptions interruptions)
            throws InterruptedException {
        CompletableFuture.delayedExecutor(options.session().timeout().toMillis(), MILLISECONDS, Runnable::run)
                .execute(() -> {
                    if (clients.grantedTimeout().isEmpty()) {
                        interruptions.interrupt(unreachable(clients));
                    }
                });
        try {
            return lock.acquire(options.timeout())
                    .orElseThrow(() -> clients.grantedTimeout().isEmpty()
                            ? unreachable(clients)
                            : new Failure(TIMED_OUT, options.path() + " could not be had in time"));
        } catch (RefusedException refusal) {
            throw new Failure(REFUSED, String.valueOf(refusal.getMessage()));
        }
    }

    private static Failure unreachable(RemoteClients clients) {
        return new Failure(UNREACHABLE, ("No server gave a session. " + Printable.of(clients.lastFailure())).strip());
    }

    private static int supervise(Lease lease, LockOptions options, Duration sessionTimeout, Interruptions interruptions)
            throws IOException, InterruptedException {
        // The listener hears of a doubt too short for a check to see. The checks are for a process that was paused.
        var doubted = new AtomicBoolean();
        lease.addListener(state -> doubted.compareAndSet(false, state != Lease.State.HELD));
        BooleanSupplier unsure = () -> doubted.get() || !lease.isHeld();
        Job job = interruptions.passOnTo(
                () -> new Job(options.commandWords(), Map.of(TOKEN, Long.toString(lease.token())), LockOptions.DIGEST));
        while (!job.process().waitFor(CHECK_MILLIS, MILLISECONDS)) {
            if (unsure.getAsBoolean()) {
                // When doubt begins, the session has at least this long to live, and leaderTimeout more.
                job.end(sessionTimeout.dividedBy(6));
                throw new Failure(LOST, trouble(lease, options) + ", so the command was ended");
            }
        }
        // After a pause of this process, the lock may be long gone with no word of it yet.
        boolean endedUnsure = unsure.getAsBoolean();
        job.letGo();
        if (endedUnsure) {
            throw new Failure(
                    LOST,
                    trouble(lease, options) + ", and the command may have run without it. Its status was "
                            + job.process().exitValue());
        }
        return job.process().exitValue();
    }

    private static String trouble(Lease lease, LockOptions options) {
        return "The lock " + options.path() + (lease.state() == Lease.State.LOST ? " is lost" : " is in doubt");
    }
}
