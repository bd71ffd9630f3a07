package io.paddock.transport.netty;

/**
 * How many threads take new connections. With few connections, each brings many requests at a time, and cores are better
 * left to deciding and logging them. With thousands, system calls are most of the work, and only threads divide those.
 */
record ThreadCount(int usual, int most) {
    private static final int CROWD = 256;

    static ThreadCount of(int setting, int cores) {
        return setting > 0 ? new ThreadCount(setting, setting) : new ThreadCount(Math.max(1, cores / 2), cores);
    }

    int forConnections(int connections) {
        return Math.min(most, Math.max(usual, 1 + connections / CROWD));
    }
}
