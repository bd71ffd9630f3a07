package io.paddock.itests.drill;

import io.paddock.itests.support.Client;
import io.paddock.itests.support.Worker;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Collection;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.data.Stat;

/** Writes, compares and sets, and reads after a sync, and records each call. */
final class RegisterWorker extends Worker {
    private static final AtomicLong VALUES = new AtomicLong();

    private final String connectString;
    private final String path;
    private final Collection<Operation> history;
    private final Random random = new Random();
    private Client client;
    private int lastVersionSeen;

    RegisterWorker(String connectString, String path, Collection<Operation> history) {
        super(Duration.ofMillis(1));
        this.connectString = connectString;
        this.path = path;
        this.history = history;
        client = Client.open(connectString, SESSION_TIMEOUT, false);
    }

    static byte[] encode(long value) {
        return ByteBuffer.allocate(Long.BYTES).putLong(value).array();
    }

    @Override
    protected boolean attempt() throws KeeperException, InterruptedException {
        if (!client.zk().getState().isAlive()) {
            client = Client.open(connectString, SESSION_TIMEOUT, false);
        }
        try {
            switch (random.nextInt(3)) {
                case 0 -> read();
                case 1 -> write(Operation.ANY);
                default -> write(lastVersionSeen);
            }
            return true;
        } catch (KeeperException.ConnectionLossException | KeeperException.SessionExpiredException unanswered) {
            return false;
        }
    }

    private void read() throws KeeperException, InterruptedException {
        long called = System.nanoTime();
        var stat = new Stat();
        client.zk().sync(path);
        long value = ByteBuffer.wrap(client.zk().getData(path, false, stat)).getLong();
        lastVersionSeen = stat.getVersion();
        history.add(Operation.read(called, System.nanoTime(), value, lastVersionSeen));
    }

    private void write(int expected) throws KeeperException, InterruptedException {
        long value = VALUES.incrementAndGet();
        long called = System.nanoTime();
        try {
            lastVersionSeen = client.zk().setData(path, encode(value), expected).getVersion();
            history.add(Operation.write(called, System.nanoTime(), value, expected, lastVersionSeen));
        } catch (KeeperException.BadVersionException e) {
            history.add(Operation.refused(called, System.nanoTime(), value, expected));
        } catch (KeeperException e) {
            history.add(Operation.unknown(called, value, expected));
            throw e;
        }
    }

    @Override
    protected void disconnect() {
        client.close();
    }
}
