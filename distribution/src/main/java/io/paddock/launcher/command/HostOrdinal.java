package io.paddock.launcher.command;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds a server's id from the number that ends its host's name, such as a StatefulSet's {@code zk-2}. */
final class HostOrdinal {
    private static final Pattern NUMBERED = Pattern.compile("([^.:]*[^.:\\d])(\\d{1,9})([.:].*)?");

    private HostOrdinal() {}

    /**
     * The members whose hosts are named like this one show how numbers map to ids: {@code server.1=zk-0} and
     * {@code server.2=zk-1} make {@code zk-2} server 3, whatever its own line says.
     *
     * @param members each {@code server.N} value by N
     * @param countFromZero whether, with no such member, the number 0 means the lowest id
     */
    static OptionalLong idOf(String host, Map<Long, String> members, boolean countFromZero) {
        Matcher own = NUMBERED.matcher(host);
        if (!own.matches() || members.isEmpty()) {
            return OptionalLong.empty();
        }
        long ordinal = Long.parseLong(own.group(2));
        var offsets = new TreeSet<Long>();
        var named = new ArrayList<Long>();
        members.forEach((id, line) -> {
            Matcher other = NUMBERED.matcher(line);
            if (other.matches() && other.group(1).equalsIgnoreCase(own.group(1))) {
                long number = Long.parseLong(other.group(2));
                offsets.add(id - number);
                if (number == ordinal) {
                    named.add(id);
                }
            }
        });
        if (named.size() == 1) {
            return OptionalLong.of(named.get(0));
        }
        if (offsets.isEmpty() && countFromZero) {
            offsets.add(Collections.min(members.keySet()));
        }
        return offsets.size() == 1 && members.containsKey(ordinal + offsets.first())
                ? OptionalLong.of(ordinal + offsets.first())
                : OptionalLong.empty();
    }
}
