package io.paddock.shell.command;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.felix.service.command.CommandSession;

/** The commands that Gogo knows, and which of them a bare name means. */
public final class CommandNames {
    private static final List<String> FIRST = List.of("shell", "zk", "felix");
    /** A bare {@code list} or {@code remove} would be a guess among these. */
    private static final Set<String> NEVER_BARE =
            Set.of("ensemble", "session", "lock", "election", "registry", "storage", "config", "feature", "scr");

    private final TreeSet<String> names = new TreeSet<>();

    public CommandNames(CommandSession session) {
        ((Set<?>) session.get(".commands"))
                .stream()
                        .map(Object::toString)
                        // Gogo keeps the names of commands that have gone.
                        .filter(name -> session.get(name) != null)
                        .forEach(names::add);
    }

    /** The scopes in which a bare name is looked for, in order. */
    public List<String> bareScopes() {
        return Stream.concat(FIRST.stream(), names.stream().map(CommandNames::scope))
                .distinct()
                .filter(scope -> !NEVER_BARE.contains(scope))
                .toList();
    }

    public Stream<String> all() {
        return names.stream();
    }

    /** The names that work without their scope. */
    public Stream<String> bare() {
        return all().filter(name -> !NEVER_BARE.contains(scope(name)))
                .map(CommandNames::function)
                .distinct();
    }

    /** The full name of what {@code typed} would run. */
    public Optional<String> resolve(String typed) {
        String name = typed.toLowerCase(Locale.ROOT);
        return Stream.concat(Stream.of(name), bareScopes().stream().map(scope -> scope + ":" + name))
                .filter(names::contains)
                .findFirst();
    }

    public CommandFailure notFound(String typed) {
        String name = typed.toLowerCase(Locale.ROOT);
        String near = all().filter(known ->
                        function(known).equals(function(name)) || scope(known).equals(scope(name)))
                .collect(Collectors.joining(", "));
        return CommandFailure.misuse("There is no command " + typed + ". Try: " + (near.isEmpty() ? "help" : near));
    }

    static String scope(String name) {
        int colon = name.indexOf(':');
        return colon < 0 ? name : name.substring(0, colon);
    }

    static String function(String name) {
        return name.substring(name.indexOf(':') + 1);
    }
}
