package io.paddock.admin.http;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;

/** A few threads, there only while they have work, with a short queue. */
public final class Workers implements Executor, AutoCloseable {
    private static final int QUEUE = 64;

    private final ThreadPoolExecutor pool;

    public Workers(String name, int threads) {
        pool = new ThreadPoolExecutor(
                threads, threads, 60, SECONDS, new LinkedBlockingQueue<>(QUEUE), new DefaultThreadFactory(name, true));
        pool.allowCoreThreadTimeOut(true);
    }

    @Override
    public void execute(Runnable task) {
        pool.execute(task);
    }

    @Override
    public void close() {
        // An interrupt would close a storage file that a handler is reading. With no sockets they end soon anyway.
        pool.getQueue().clear();
        pool.shutdown();
    }
}
