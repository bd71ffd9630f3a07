package io.paddock.itests.drill;

import io.paddock.itests.drill.Operation.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Decides whether a register's history has an order that agrees with real time. It sweeps through the returns,
 * keeping every state that the register could be in, and lets open calls take effect as late as they can.
 */
final class Linearizability {
    /** The register, and which of the calls still open have already taken effect on it. */
    private record State(long value, int version, Set<Operation> applied) {
        State after(Operation operation) {
            var more = new HashSet<>(applied);
            more.add(operation);
            boolean writes = operation.kind() == Kind.WRITE || operation.kind() == Kind.UNKNOWN;
            return writes ? new State(operation.value(), version + 1, more) : new State(value, version, more);
        }

        State forgetting(Operation operation) {
            var fewer = new HashSet<>(applied);
            fewer.remove(operation);
            return new State(value, version, fewer);
        }
    }

    private final Map<Integer, Long> valueSeenAtVersion = new HashMap<>();
    private final Set<Long> valuesSeen = new HashSet<>();
    private final List<Operation> open = new ArrayList<>();
    private final List<Operation> unknown = new ArrayList<>();
    private Set<State> states = Set.of(new State(0, 0, Set.of()));

    private Linearizability() {}

    /** The first operation to return that no order can explain; empty if the history is linearizable. */
    static Optional<Operation> violation(Collection<Operation> history) {
        return new Linearizability().sweep(history);
    }

    private Optional<Operation> sweep(Collection<Operation> history) {
        for (Operation operation : history) {
            if (operation.kind() == Kind.READ || operation.kind() == Kind.WRITE) {
                valueSeenAtVersion.put(operation.version(), operation.value());
                valuesSeen.add(operation.value());
            }
        }
        Queue<Operation> calls = history.stream()
                .sorted(Comparator.comparingLong(Operation::called))
                .collect(Collectors.toCollection(ArrayDeque::new));
        List<Operation> returns = history.stream()
                .filter(operation -> operation.kind() != Kind.UNKNOWN)
                .sorted(Comparator.comparingLong(Operation::returned))
                .toList();
        for (Operation returning : returns) {
            while (!calls.isEmpty() && calls.peek().called() <= returning.returned()) {
                Operation call = calls.remove();
                (call.kind() == Kind.UNKNOWN ? unknown : open).add(call);
            }
            states = statesAfter(returning);
            open.remove(returning);
            if (states.isEmpty()) {
                return Optional.of(returning);
            }
        }
        return Optional.empty();
    }

    private Set<State> statesAfter(Operation returning) {
        var reached = new HashSet<State>();
        var visited = new HashSet<>(states);
        var toVisit = new ArrayDeque<>(states);
        while (!toVisit.isEmpty()) {
            State state = toVisit.remove();
            if (state.applied.contains(returning)) {
                reached.add(state.forgetting(returning));
            } else {
                Stream.concat(open.stream().filter(operation -> fits(operation, state)), bestUnknown(state).stream())
                        .map(state::after)
                        .filter(visited::add)
                        .forEach(toVisit::add);
            }
        }
        return reached;
    }

    /** Unanswered writes that fit are interchangeable, but a conditional one has no other chance: it goes first. */
    private Optional<Operation> bestUnknown(State state) {
        return unknown.stream()
                .filter(write -> fits(write, state))
                .min(Comparator.comparing(write -> write.expected() == Operation.ANY));
    }

    private boolean fits(Operation operation, State state) {
        return !state.applied.contains(operation)
                && switch (operation.kind()) {
                    case READ -> operation.value() == state.value && operation.version() == state.version;
                    case WRITE -> operation.acceptsVersion(state.version) && operation.version() == state.version + 1;
                    case REFUSED -> !operation.acceptsVersion(state.version);
                    case UNKNOWN ->
                        operation.acceptsVersion(state.version)
                                && agreesWithWhatWasSeen(operation.value(), state.version + 1);
                };
    }

    private boolean agreesWithWhatWasSeen(long value, int version) {
        Long seen = valueSeenAtVersion.get(version);
        return seen == null ? !valuesSeen.contains(value) : seen == value;
    }
}
