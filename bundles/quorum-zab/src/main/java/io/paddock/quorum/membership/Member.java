package io.paddock.quorum.membership;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One {@code server.N} line. */
public record Member(
        long id,
        List<PeerAddress> addresses,
        boolean observer,
        @Nullable Endpoint client) {
    private static final String HOST = "(\\[[^\\]]*]\\s*|[^:]*)";
    private static final Pattern PEER = Pattern.compile(HOST + ":([^:]*):([^:]*)(?::([^:]*))?");
    private static final Pattern CLIENT = Pattern.compile("(?:" + HOST + ":)?([^:]*)");
    private static final String FORM = "expected host:quorumPort:electionPort[:role][;[host:]clientPort]";

    /** Reads the value of a line, or throws {@link IllegalArgumentException}. */
    static Member parse(long id, String value) {
        String[] parts = value.split(";", -1);
        if (parts.length > 3) {
            throw new IllegalArgumentException(FORM);
        }
        List<PeerAddress> addresses = new ArrayList<>();
        Set<Boolean> roles = new HashSet<>();
        for (String each : parts[0].split("\\|", -1)) {
            Matcher peer = match(PEER, each);
            var address = new PeerAddress(
                    Endpoint.of(peer.group(1), peer.group(2)), Endpoint.of(peer.group(1), peer.group(3)));
            if (address.quorum().equals(address.election())) {
                throw new IllegalArgumentException("the quorum port and the election port must differ");
            }
            addresses.add(address);
            if (peer.group(4) != null) {
                roles.add(isObserver(peer.group(4).strip()));
            }
        }
        if (roles.size() > 1) {
            throw new IllegalArgumentException("the addresses of one server must have the same role");
        }
        addresses.sort(Comparator.comparing(address -> address.quorum().host()));
        if (parts.length == 3) {
            // ZooKeeper 3.10's TLS port is checked but not published, since 3.9 clients cannot parse it.
            parseClient(parts[2]);
        }
        return new Member(
                id, List.copyOf(addresses), roles.contains(true), parts.length > 1 ? parseClient(parts[1]) : null);
    }

    private static @Nullable Endpoint parseClient(String text) {
        if (text.isBlank()) {
            return null;
        }
        Matcher client = match(CLIENT, text);
        return Endpoint.of(Objects.requireNonNullElse(client.group(1), Endpoint.ANY_HOST), client.group(2));
    }

    private static Matcher match(Pattern pattern, String text) {
        Matcher matcher = pattern.matcher(text.strip());
        if (!matcher.matches()) {
            throw new IllegalArgumentException(FORM);
        }
        return matcher;
    }

    private static boolean isObserver(String role) {
        return switch (role.toLowerCase(Locale.ROOT)) {
            case "observer" -> true;
            case "participant" -> false;
            default -> throw new IllegalArgumentException("the role is participant or observer, not '" + role + "'");
        };
    }

    /** Whether the line says {@code 0.0.0.0}, as a server's own often does, and so tells the others nothing. */
    public boolean isWildcard() {
        return addresses.stream().allMatch(address -> address.quorum().isWildcard());
    }

    /** Whether two files mean the same by this server. */
    boolean agreesWith(Member other) {
        return Objects.equals(client, other.client)
                && (isWildcard() || other.isWildcard() || addresses.equals(other.addresses));
    }

    Stream<Endpoint> endpoints() {
        return Stream.concat(
                addresses.stream().flatMap(address -> Stream.of(address.quorum(), address.election())),
                Stream.ofNullable(client));
    }

    /** The value of the line, as ZooKeeper publishes it. */
    @Override
    public String toString() {
        return addresses.stream().map(PeerAddress::toString).collect(Collectors.joining("|"))
                + (observer ? ":observer" : ":participant")
                + (client == null ? "" : ";" + client);
    }
}
