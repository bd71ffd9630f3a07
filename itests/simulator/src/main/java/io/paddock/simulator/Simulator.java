package io.paddock.simulator;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import io.paddock.simulator.world.Coverage;
import io.paddock.simulator.world.Promise;
import io.paddock.simulator.world.Violation;
import io.paddock.simulator.world.World;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;

/** Runs seeds. */
public final class Simulator {
    private static final String USAGE = "usage: simulate FIRST COUNT [--until-failure] | simulate --trace SEED";

    private static final int PROGRESS_EVERY = 5_000;

    private Simulator() {}

    public static void main(String[] args) {
        if (args.length == 2 && args[0].equals("--trace")) {
            trace(Long.parseLong(args[1]), System.out::println);
        } else if (args.length == 2 || (args.length == 3 && args[2].equals("--until-failure"))) {
            System.exit(sweep(Long.parseLong(args[0]), Long.parseLong(args[1]), args.length == 3) ? 0 : 1);
        } else {
            System.err.println(USAGE);
            System.exit(2);
        }
    }

    /** Runs one seed, and throws an error that says how to replay it if a promise is broken. */
    static Coverage run(long seed) {
        return run(seed, new World(seed, null));
    }

    /** The same, telling {@code lines} all that happens, the servers' own logs included. */
    static Coverage trace(long seed, Consumer<String> lines) {
        var world = new World(seed, lines);
        var appender = new AppenderBase<ILoggingEvent>() {
            @Override
            protected void append(ILoggingEvent event) {
                world.trace(() -> "LOG " + event.getFormattedMessage());
            }
        };
        var root = (Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME);
        appender.start();
        root.addAppender(appender);
        root.setLevel(Level.DEBUG);
        try {
            return run(seed, world);
        } finally {
            root.setLevel(Level.OFF);
            root.detachAppender(appender);
        }
    }

    private static Coverage run(long seed, World world) {
        try {
            new SeededRun(world).run();
            return world.coverage();
        } catch (RuntimeException | AssertionError failure) {
            Violation violation = Promise.NO_CRASH.broken("an exception escaped", failure);
            throw new AssertionError(
                    "seed " + seed + " broke " + violation.getMessage()
                            + "\n  replay it: itests/simulator/simulate --trace " + seed,
                    violation);
        }
    }

    private static boolean sweep(long first, long count, boolean untilFailure) {
        var coverage = new Coverage();
        long began = System.nanoTime();
        int failures = 0;
        for (long seed = first; seed < first + count; seed++) {
            try {
                coverage.add(run(seed));
            } catch (AssertionError failure) {
                System.out.println(failure.getMessage());
                failures++;
                if (untilFailure) {
                    return false;
                }
            }
            if ((seed - first + 1) % PROGRESS_EVERY == 0) {
                System.err.println("... up to seed " + seed + ": " + failures + " failed");
            }
        }
        System.out.println(coverage);
        System.out.printf(
                "%d seeds from %d: %d failed, in %d s%n",
                count, first, failures, NANOSECONDS.toSeconds(System.nanoTime() - began));
        return failures == 0;
    }
}
