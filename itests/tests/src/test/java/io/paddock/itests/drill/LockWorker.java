package io.paddock.itests.drill;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.harness.Await;
import io.paddock.itests.support.Worker;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.framework.recipes.locks.InterProcessMutex;
import org.apache.curator.retry.RetryNTimes;
import org.apache.zookeeper.KeeperException;

/** Takes Curator's lock, and fails if another worker then holds it and has not been warned of a lost connection. */
final class LockWorker extends Worker {
    private final Set<LockWorker> holders;
    private final CuratorFramework curator;
    private final InterProcessMutex lock;
    private final AtomicInteger stateChanges = new AtomicInteger();
    private volatile boolean connected;

    /** All workers share {@code holders}: those that believe that they hold the lock. */
    LockWorker(String connectString, Set<LockWorker> holders) {
        super(Duration.ofMillis(1));
        this.holders = holders;
        int timeout = (int) SESSION_TIMEOUT.toMillis();
        curator = CuratorFrameworkFactory.builder()
                .connectString(connectString)
                .ensembleTracker(false)
                .sessionTimeoutMs(timeout)
                .connectionTimeoutMs(timeout / 3)
                .retryPolicy(new RetryNTimes(3, 100))
                .build();
        curator.getConnectionStateListenable().addListener((unused, state) -> stateChanged(state.isConnected()));
        curator.start();
        lock = new InterProcessMutex(curator, "/lock");
    }

    private void stateChanged(boolean nowConnected) {
        synchronized (holders) {
            connected = nowConnected;
            stateChanges.incrementAndGet();
            holders.remove(this);
        }
    }

    @Override
    protected boolean attempt() throws Exception {
        int changesBefore = stateChanges.get();
        try {
            if (!connected || !lock.acquire(SESSION_TIMEOUT.toSeconds() * 2, SECONDS)) {
                return false;
            }
            try {
                return hold(changesBefore);
            } finally {
                holders.remove(this);
                lock.release();
            }
        } catch (KeeperException unanswered) {
            return false;
        }
    }

    private boolean hold(int changesBefore) throws Exception {
        synchronized (holders) {
            if (stateChanges.get() != changesBefore) {
                return false;
            }
            assertThat(holders).as("other holders of the lock").isEmpty();
            holders.add(this);
        }
        Await.pause(Duration.ofMillis(10));
        // On a server that is cut off or frozen, this keeps the worker inside until it is warned.
        curator.getZookeeperClient().getZooKeeper().sync("/lock");
        return true;
    }

    @Override
    protected void disconnect() {
        curator.close();
    }
}
