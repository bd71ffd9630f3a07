package io.paddock.transport.netty;

import io.paddock.internal.LogLimiter;
import io.paddock.internal.transport.Limit;
import io.paddock.internal.transport.LimitCounts;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Counts connections against {@code maxCnxns} and {@code maxClientCnxns}. */
final class Admission {
    private static final Logger LOG = LoggerFactory.getLogger(Admission.class);

    private final Map<InetAddress, Integer> perAddress = new HashMap<>();
    private final LogLimiter lines = new LogLimiter(System::nanoTime);
    private final LimitCounts counts;
    private int total;

    Admission(LimitCounts counts) {
        this.counts = counts;
    }

    /** Counts the client in, or logs why not. */
    synchronized boolean admit(InetSocketAddress client, TransportSettings limits) {
        int fromAddress = perAddress.getOrDefault(client.getAddress(), 0);
        if (limits.maxPerAddress() > 0 && fromAddress >= limits.maxPerAddress()) {
            counts.add(Limit.CONNECTIONS_PER_ADDRESS);
            lines.log(
                    LOG::warn,
                    "Refused {}: its address has {} connections, and maxClientCnxns is {}",
                    Listener.text(client),
                    fromAddress,
                    limits.maxPerAddress());
            return false;
        }
        int most = limits.maxConnections() < 0 ? Capacity.connections(total) : limits.maxConnections();
        if (most > 0 && total >= most) {
            counts.add(Limit.CONNECTIONS);
            lines.log(
                    LOG::warn,
                    "Refused {}: there are {} connections, and maxCnxns is {}",
                    Listener.text(client),
                    total,
                    most);
            return false;
        }
        perAddress.put(client.getAddress(), fromAddress + 1);
        total++;
        return true;
    }

    synchronized int total() {
        return total;
    }

    synchronized void release(InetSocketAddress client) {
        perAddress.computeIfPresent(client.getAddress(), (address, count) -> count == 1 ? null : count - 1);
        total--;
    }
}
