package io.paddock.benchmark;

import java.io.IOException;

/** Times an action. */
final class Stopwatch {
    interface Action {
        void run() throws IOException;
    }

    private Stopwatch() {}

    static double millis(Action action) throws IOException {
        long start = System.nanoTime();
        action.run();
        return (System.nanoTime() - start) / 1e6;
    }
}
