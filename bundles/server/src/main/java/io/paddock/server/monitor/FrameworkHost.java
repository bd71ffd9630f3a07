package io.paddock.server.monitor;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.paddock.internal.platform.ServiceLookup;
import java.util.List;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import org.osgi.framework.BundleContext;

/** Looks services up when they are wanted, so that none is loaded before the first question, nor holds up the server. */
public final class FrameworkHost implements Host, AutoCloseable {
    private static final int QUICK_QUEUE = 10_000;

    private static final int SLOW_QUEUE = 1_000;

    private final ServiceLookup lookup;
    private final ThreadPoolExecutor quickWorker = worker(QUICK_QUEUE);
    private final ThreadPoolExecutor slowWorker = worker(SLOW_QUEUE);

    public FrameworkHost(BundleContext bundle) {
        this.lookup = new ServiceLookup(bundle);
    }

    @Override
    public <T> List<T> services(Class<T> type) {
        return lookup.all(type);
    }

    @Override
    public void run(boolean slow, Runnable work) {
        (slow ? slowWorker : quickWorker).execute(work);
    }

    @Override
    public void close() {
        // An interrupt would close a storage file that a word is reading.
        quickWorker.shutdown();
        slowWorker.shutdown();
    }

    private static ThreadPoolExecutor worker(int queue) {
        return new ThreadPoolExecutor(0, 1, 10, SECONDS, new LinkedBlockingQueue<>(queue), task -> {
            var thread = new Thread(task, "paddock-words");
            thread.setDaemon(true);
            return thread;
        });
    }
}
