package io.paddock.quorum.membership;

import io.paddock.api.ErrorCode;
import io.paddock.api.Printable;
import io.paddock.api.RefusedException;
import io.paddock.api.platform.InvalidSettingException;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The arguments of the reconfig opcode: comma-separated lines and ids. */
public record ReconfigRequest(
        @Nullable String joining,
        @Nullable String leaving,
        @Nullable String newMembers) {

    /** The membership that results, or ZooKeeper's code for why there is none. */
    public Membership applyTo(Membership current, int fewestParticipants) throws RefusedException {
        try {
            Membership next = newMembers == null ? amend(current) : Membership.parse(items(newMembers));
            if (next.participants().size() < fewestParticipants) {
                throw badArguments("the ensemble needs at least " + fewestParticipants + " participants");
            }
            return next;
        } catch (InvalidSettingException e) {
            throw badArguments(Printable.of(e.key()) + ": " + e.getMessage());
        }
    }

    private Membership amend(Membership current) throws RefusedException {
        if (!current.groups().isEmpty()) {
            throw badArguments("with groups, give the whole new membership");
        }
        var members = new TreeMap<>(current.members());
        for (String id : items(leaving)) {
            members.remove(parseId(id));
        }
        for (String line : items(joining)) {
            String[] parts = line.split("=", -1);
            if (parts.length != 2) {
                throw badArguments("expected server.N=host:quorumPort:electionPort;clientPort");
            }
            long id = parseId(parts[0].substring(parts[0].lastIndexOf('.') + 1));
            members.put(id, parseJoiner(id, parts[1]));
        }
        return Membership.parse(new Membership(members, current.groups(), current.weights(), 0).toString());
    }

    private static Member parseJoiner(long id, String value) throws RefusedException {
        Member joiner;
        try {
            joiner = Member.parse(id, value);
        } catch (IllegalArgumentException e) {
            throw badArguments("server." + id + ": " + Printable.of(String.valueOf(e.getMessage())));
        }
        if (joiner.client() == null) {
            throw badArguments("server." + id + " needs a client port");
        }
        return joiner;
    }

    private static long parseId(String text) throws RefusedException {
        try {
            return Long.parseLong(text.strip());
        } catch (NumberFormatException e) {
            throw new RefusedException(ErrorCode.MARSHALLING_ERROR, "'" + Printable.of(text) + "' is not a server id");
        }
    }

    private static List<String> items(@Nullable String list) {
        return list == null
                ? List.of()
                : Stream.of(list.split("[,\n]", -1))
                        .map(String::strip)
                        .filter(item -> !item.isEmpty())
                        .toList();
    }

    private static RefusedException badArguments(String reason) {
        return new RefusedException(ErrorCode.BAD_ARGUMENTS, reason);
    }
}
