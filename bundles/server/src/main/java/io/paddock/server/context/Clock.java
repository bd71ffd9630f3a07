package io.paddock.server.context;

/** Time, as an input. */
public interface Clock {
    Clock SYSTEM = new Clock() {
        @Override
        public long nanos() {
            return System.nanoTime();
        }

        @Override
        public long millis() {
            return System.currentTimeMillis();
        }
    };

    /** Measures intervals. Every timeout and lease uses it. */
    long nanos();

    /** The wall clock, which may step. */
    long millis();
}
