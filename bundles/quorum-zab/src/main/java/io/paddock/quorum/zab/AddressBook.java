package io.paddock.quorum.zab;

import static java.util.Objects.requireNonNull;

import io.paddock.api.Zxid;
import io.paddock.quorum.membership.Charter;
import io.paddock.quorum.membership.Member;
import io.paddock.quorum.membership.Membership;
import io.paddock.quorum.membership.PeerAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Whom a member trusts, and where: the servers in its file, in its log, and in newer memberships that its peers hold. */
final class AddressBook {
    private final SortedMap<Long, Member> lines = new TreeMap<>();
    private final SortedMap<Long, List<PeerAddress>> addresses = new TreeMap<>();
    private final long self;

    /** Takes {@code charters} oldest first. */
    AddressBook(Settings settings, List<Charter> charters) {
        self = settings.id();
        for (Charter charter : charters) {
            lines.putAll(charter.voting().members());
            lines.putAll(charter.published().members());
        }
        lines.forEach((id, member) -> addresses.put(id, member.addresses()));
        boolean reconfigured = settings.reconfigEnabled()
                && charters.stream()
                        .anyMatch(charter -> Zxid.counter(charter.published().version()) != 0);
        Membership file = settings.file();
        file.members().forEach((id, inFile) -> {
            Member inLog = lines.get(id);
            if (inLog == null || !reconfigured || inLog.isWildcard()) {
                lines.put(id, inFile);
                boolean useless = id != self && inFile.isWildcard() && inLog != null;
                addresses.put(id, useless ? requireNonNull(inLog).addresses() : inFile.addresses());
            } else {
                addresses.put(id, id == self ? withNewPorts(inFile, inLog) : onLoggedHosts(inLog, inFile));
            }
        });
    }

    /** The file knows best which interface to listen on, but a reconfig may have moved the ports. */
    private static List<PeerAddress> withNewPorts(Member inFile, Member inLog) {
        List<PeerAddress> own = new ArrayList<>(inFile.addresses());
        for (PeerAddress address : inLog.addresses()) {
            if (inFile.addresses().stream()
                    .noneMatch(
                            known -> known.quorum().port() == address.quorum().port())) {
                own.add(address);
            }
        }
        return own;
    }

    /**
     * A server that missed the move of its ports is still at the file's. A host that it has left is trusted no more: what
     * runs there would be a second voter with the same id.
     */
    private static List<PeerAddress> onLoggedHosts(Member inLog, Member inFile) {
        List<String> hosts = inLog.addresses().stream()
                .map(address -> address.quorum().host())
                .toList();
        return Stream.concat(inLog.addresses().stream(), inFile.addresses().stream())
                .filter(address -> !address.quorum().isWildcard()
                        && hosts.contains(address.quorum().host()))
                .distinct()
                .toList();
    }

    SortedMap<Long, Member> lines() {
        return lines;
    }

    List<PeerAddress> own() {
        return addresses.getOrDefault(self, List.of());
    }

    Map<Long, List<PeerAddress>> others() {
        var others = new TreeMap<>(addresses);
        others.remove(self);
        return others;
    }
}
