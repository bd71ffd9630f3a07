package io.paddock.launcher.lock;

import static java.util.Objects.requireNonNull;

import io.paddock.launcher.command.Failure;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jline.utils.Signals;
import org.jspecify.annotations.Nullable;

/** Takes this process's signals. Until there is a {@link Job} they interrupt the thread that made this; then they are its. */
final class Interruptions {
    private static final Map<String, Integer> FATAL = Map.of("HUP", 1, "INT", 2, "TERM", 15);
    private static final int KILLED_BY_SIGNAL = 128;

    interface Starter {
        Job start() throws IOException;
    }

    private final Thread waiter = Thread.currentThread();
    private @Nullable Failure cause;
    private @Nullable Job job;

    Interruptions() {
        FATAL.forEach((signal, number) -> Signals.register(signal, () -> receive(signal, number)));
    }

    private synchronized void receive(String signal, int number) {
        if (job != null) {
            job.signal(signal);
        } else {
            interrupt(new Failure(KILLED_BY_SIGNAL + number, "Stopped waiting, at SIG" + signal));
        }
    }

    synchronized void interrupt(Failure why) {
        if (cause == null && job == null) {
            cause = why;
            waiter.interrupt();
        }
    }

    synchronized Failure cause() {
        return requireNonNull(cause);
    }

    synchronized Job passOnTo(Starter starter) throws IOException, InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        // Suspended by Ctrl-Z, this process would lose the lock while the job ran on.
        Signals.register("TSTP", () -> {});
        Job started = starter.start();
        job = started;
        List.of("USR1", "WINCH").forEach(signal -> Signals.register(signal, () -> started.signal(signal)));
        return started;
    }
}
