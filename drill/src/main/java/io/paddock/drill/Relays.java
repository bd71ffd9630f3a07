package io.paddock.drill;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.UnaryOperator;

/**
 * Relays between members, which can go silent as a pulled cable does: nothing arrives, not even a close,
 * and once healed a connection that both ends have kept carries on where it stopped.
 */
public final class Relays implements Closeable {
    private record Direction(int from, int to) {}

    private final Set<Direction> silenced = new HashSet<>();
    private final Set<Closeable> sockets = ConcurrentHashMap.newKeySet();
    private final ExecutorService threads = Executors.newCachedThreadPool(task -> {
        var thread = new Thread(task, "relay");
        thread.setDaemon(true);
        return thread;
    });

    private final UnaryOperator<OutputStream> link;

    public Relays() {
        this(UnaryOperator.identity());
    }

    /** All that is relayed goes through what {@code link} makes of the receiver's stream. */
    public Relays(UnaryOperator<OutputStream> link) {
        this.link = link;
    }

    /** Silences what member {@code from} sends to member {@code to}, but not the way back. */
    public synchronized void cutOneWay(int from, int to) {
        silenced.add(new Direction(from, to));
    }

    public synchronized void cut(int one, int other) {
        cutOneWay(one, other);
        cutOneWay(other, one);
    }

    public synchronized void heal() {
        silenced.clear();
        notifyAll();
    }

    /** Listens on {@code port}, and returns it, for connections that {@code from} means for {@code to}. */
    public int relay(int from, int to, int port, int targetPort) throws IOException {
        var listener = new ServerSocket(port, 50, Ports.LOOPBACK);
        sockets.add(listener);
        threads.execute(() -> {
            try {
                while (true) {
                    Socket caller = listener.accept();
                    threads.execute(() -> join(caller, targetPort, new Direction(from, to)));
                }
            } catch (IOException closed) {
                // The cluster is closing.
            }
        });
        return port;
    }

    private void join(Socket caller, int targetPort, Direction outward) {
        var callee = new Socket();
        sockets.addAll(List.of(caller, callee));
        try (caller;
                callee) {
            awaitOpen(outward);
            callee.connect(new InetSocketAddress(Ports.LOOPBACK, targetPort));
            threads.execute(() -> pump(callee, caller, new Direction(outward.to(), outward.from())));
            pump(caller, callee, outward);
        } catch (IOException | InterruptedException unreachable) {
            // The caller learns of it from its closed socket.
        } finally {
            sockets.remove(caller);
            sockets.remove(callee);
        }
    }

    private void pump(Socket source, Socket sink, Direction direction) {
        byte[] buffer = new byte[64 * 1024];
        try (sink;
                OutputStream out = link.apply(sink.getOutputStream())) {
            sink.setTcpNoDelay(true);
            while (true) {
                int count = readOrEnd(source, buffer);
                awaitOpen(direction);
                if (count < 0) {
                    return;
                }
                out.write(buffer, 0, count);
            }
        } catch (IOException | InterruptedException ended) {
            // Closing the sink ends the other direction too.
        }
    }

    private static int readOrEnd(Socket source, byte[] buffer) {
        try {
            return source.getInputStream().read(buffer);
        } catch (IOException reset) {
            return -1;
        }
    }

    private synchronized void awaitOpen(Direction direction) throws InterruptedException {
        while (silenced.contains(direction)) {
            wait();
        }
    }

    @Override
    public void close() throws IOException {
        for (Closeable socket : sockets) {
            socket.close();
        }
        threads.shutdownNow();
    }
}
