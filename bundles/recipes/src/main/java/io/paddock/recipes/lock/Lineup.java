package io.paddock.recipes.lock;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** The tickets in a queue at one moment. */
final class Lineup {
    private final NavigableSet<Ticket> tickets;
    private final Map<Role, NavigableSet<Ticket>> blockers = new EnumMap<>(Role.class);

    Lineup(List<String> names) {
        tickets = Ticket.among(names).collect(Collectors.toCollection(TreeSet::new));
    }

    /** The order ignores names, and a queue that was made again gives out the same numbers. */
    boolean has(Ticket ticket) {
        return ticket.equals(tickets.floor(ticket));
    }

    /** The nearest of those that {@code ticket} must wait for. */
    Optional<Ticket> blockerOf(Ticket ticket) {
        return Optional.ofNullable(
                blockers.computeIfAbsent(ticket.role(), this::awaitedBy).lower(ticket));
    }

    private NavigableSet<Ticket> awaitedBy(Role role) {
        var awaited = new TreeSet<>(tickets);
        awaited.removeIf(other -> !role.waitsFor(other.role()));
        return awaited;
    }
}
