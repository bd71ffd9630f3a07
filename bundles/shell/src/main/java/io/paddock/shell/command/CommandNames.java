package io.paddock.shell.command;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.felix.service.command.CommandSession;

/** The commands that Gogo knows, and which of them a bare name means. */
public final class CommandNames {
    private static final List<String> FIRST = List.of("shell", "zk", "felix");
    /** A bare {@code list} or {@code remove} would be a guess among these. */
    private static final Set<String> NEVER_BARE =
            Set.of("ensemble", "session", "lock", "election", "registry", "storage", "config", "feature", "scr");

    private final CommandSession session;

    public CommandNames(CommandSession session) {
        this.session = session;
    }

    private Set<?> everKnown() {
        return (Set<?>) session.get(".commands");
    }

    /** Gogo keeps the names of commands that have gone. */
    private boolean exists(String name) {
        return everKnown().contains(name) && session.get(name) != null;
    }

    /** The scopes in which a bare name is looked for, in order. */
    public List<String> bareScopes() {
        return Stream.concat(FIRST.stream(), all().map(CommandNames::scope))
                .distinct()
                .filter(scope -> !NEVER_BARE.contains(scope))
                .toList();
    }

    public Stream<String> all() {
        return everKnown().stream().map(Object::toString).filter(this::exists).sorted();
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
        if (exists(name)) {
            return Optional.of(name);
        }
        // Most names are in the first scopes, and finding the others takes a look at every command.
        return resolveIn(FIRST, name).or(() -> resolveIn(bareScopes(), name));
    }

    private Optional<String> resolveIn(List<String> scopes, String name) {
        for (String scope : scopes) {
            String scoped = scope + ":" + name;
            if (exists(scoped)) {
                return Optional.of(scoped);
            }
        }
        return Optional.empty();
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
