package io.paddock.quorum.membership;

import io.paddock.api.Printable;
import io.paddock.api.platform.InvalidSettingException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Reads and checks the {@code server}, {@code group}, {@code weight} and {@code version} lines. */
final class MembershipParser {
    private final SortedMap<Long, Member> members = new TreeMap<>();
    private final SortedMap<Long, List<Long>> groups = new TreeMap<>();
    private final SortedMap<Long, Long> weights = new TreeMap<>();
    private long version;

    private MembershipParser() {}

    static Membership parse(List<String> lines) {
        var parser = new MembershipParser();
        for (String line : lines) {
            String[] parts = line.split("=", 2);
            String key = parts[0].strip();
            try {
                parser.read(key, parts.length == 2 ? parts[1].strip() : "");
            } catch (IllegalArgumentException e) {
                throw new InvalidSettingException(key, Printable.of(String.valueOf(e.getMessage())));
            }
        }
        return parser.finish();
    }

    private void read(String key, String value) {
        int dot = key.indexOf('.') + 1;
        String suffix = key.substring(dot);
        switch (dot == 0 ? key : key.substring(0, dot)) {
            case "server." -> putOnce(members, suffix, Member.parse(number(suffix), value));
            case "group." ->
                putOnce(
                        groups,
                        suffix,
                        Stream.of(value.split(":", -1))
                                .map(MembershipParser::number)
                                .sorted()
                                .toList());
            case "weight." -> putOnce(weights, suffix, number(value));
            case "version" -> version = Long.parseUnsignedLong(value, 16);
            default -> throw new IllegalArgumentException("expected a server.N, group.N or weight.N line");
        }
    }

    private static <T> void putOnce(Map<Long, T> map, String id, T value) {
        if (map.put(number(id), value) != null) {
            throw new IllegalArgumentException("the id " + number(id) + " is given twice");
        }
    }

    private static long number(String text) {
        if (!text.strip().matches("\\d{1,18}")) {
            throw new IllegalArgumentException("'" + text + "' is not a whole number from 0 up");
        }
        return Long.parseLong(text.strip());
    }

    private Membership finish() {
        var membership = new Membership(members, groups, weights, version);
        if (!groups.isEmpty() || !weights.isEmpty()) {
            checkGroups(membership.participants());
        }
        if (!members.isEmpty() && !membership.isQuorum(id -> true)) {
            throw new InvalidSettingException("server." + members.firstKey(), "no server has a vote");
        }
        checkAddresses();
        return membership;
    }

    private void checkGroups(List<Long> participants) {
        Set<Long> grouped = new HashSet<>();
        groups.forEach((group, servers) -> {
            for (long id : servers) {
                if (!members.containsKey(id)) {
                    throw new InvalidSettingException("group." + group, "there is no server." + id);
                }
                if (!grouped.add(id)) {
                    throw new InvalidSettingException("group." + group, "server " + id + " is in a group already");
                }
            }
        });
        for (long id : weights.keySet()) {
            if (!members.containsKey(id)) {
                throw new InvalidSettingException("weight." + id, "there is no server." + id);
            }
        }
        for (long id : participants) {
            if (!grouped.contains(id)) {
                throw new InvalidSettingException(
                        "server." + id, "with groups or weights, every participant must be in a group");
            }
            weights.putIfAbsent(id, 1L);
        }
    }

    /** A client port on loopback may be shared, since it is each server's own. */
    private void checkAddresses() {
        Map<Endpoint, Long> owners = new HashMap<>();
        for (Member member : members.values()) {
            for (Endpoint endpoint : member.endpoints().toList()) {
                boolean local = endpoint.isWildcard() || (endpoint.equals(member.client()) && isLoopback(endpoint));
                Long owner = local ? null : owners.put(endpoint, member.id());
                if (owner != null) {
                    throw new InvalidSettingException(
                            "server." + member.id(), endpoint + " is already an address of server." + owner);
                }
            }
            Endpoint client = member.client();
            if (client != null
                    && member.endpoints()
                                    .filter(each -> each.port() == client.port())
                                    .count()
                            > 1) {
                throw new InvalidSettingException(
                        "server." + member.id(), "the client port must differ from the quorum and election ports");
            }
        }
    }

    private static boolean isLoopback(Endpoint endpoint) {
        return endpoint.host().matches("localhost|127\\.[\\d.]+|0:0:0:0:0:0:0:1");
    }
}
