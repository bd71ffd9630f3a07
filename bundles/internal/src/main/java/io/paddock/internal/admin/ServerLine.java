package io.paddock.internal.admin;

import io.paddock.api.replication.EnsembleStatus;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The parts of {@link EnsembleStatus.MemberStatus#address}. Addresses are unresolved.
 *
 * @param quorum empty for a standalone server
 */
public record ServerLine(
        List<InetSocketAddress> quorum, List<InetSocketAddress> election, Optional<InetSocketAddress> client) {
    /** Reads the form that a server publishes: {@code host:2888:3888|other:2888:3888:participant;host:2181}. */
    public static ServerLine of(String published) {
        List<InetSocketAddress> quorum = new ArrayList<>();
        List<InetSocketAddress> election = new ArrayList<>();
        String[] halves = published.split(";", -1);
        if (!published.isEmpty()) {
            for (String peer : beforeLastColon(halves[0]).split("\\|", -1)) {
                InetSocketAddress first = address(beforeLastColon(peer));
                quorum.add(first);
                election.add(InetSocketAddress.createUnresolved(
                        first.getHostString(), address(peer).getPort()));
            }
        }
        return new ServerLine(quorum, election, halves.length > 1 ? Optional.of(address(halves[1])) : Optional.empty());
    }

    private static InetSocketAddress address(String hostAndPort) {
        String host = beforeLastColon(hostAndPort);
        int port = Integer.parseInt(hostAndPort.substring(host.length() + 1));
        return InetSocketAddress.createUnresolved(host.replace("[", "").replace("]", ""), port);
    }

    private static String beforeLastColon(String text) {
        return text.substring(0, text.lastIndexOf(':'));
    }
}
