package io.paddock.internal.monitor;

import java.net.InetSocketAddress;
import java.util.List;

/**
 * Who and what drew requests to this server in the last ten seconds, busiest first. Under load the rates are estimated
 * from a few thousand samples.
 */
public record Busiest(List<Path> paths, List<Client> clients) {
    /** A multi counts for its first path, and a path is cut at 512 bytes. */
    public record Path(String path, double readsPerSecond, double writesPerSecond) {}

    public record Client(long sessionId, InetSocketAddress address, double readsPerSecond, double writesPerSecond) {}
}
