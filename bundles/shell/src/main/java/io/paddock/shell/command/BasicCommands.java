package io.paddock.shell.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.paddock.json.Fields;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.felix.service.command.Function;
import org.apache.felix.service.command.Process;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Help, the way out, and a few filters for pipes. */
@Command(name = "shell")
final class BasicCommands extends CommandGroup {
    @Command(
            name = "help",
            description = "Lists the commands, or explains one with examples.",
            footer = {"  help zk:create", "  help session"})
    void help(@Parameters(paramLabel = "COMMAND|SCOPE", arity = "0..1", defaultValue = "") String topic)
            throws Exception {
        var names = new CommandNames(session());
        Optional<String> name = names.resolve(topic);
        if (name.isPresent()) {
            Optional<PaddockCommand> command = PaddockCommand.named(name.get());
            out().line(command.isPresent() ? command.get().usage() : foreignHelp(name.get()));
            return;
        }
        String scope = CommandNames.scope(topic.toLowerCase(Locale.ROOT));
        List<PaddockCommand> own = PaddockCommand.all();
        Set<String> ownNames = own.stream().map(PaddockCommand::name).collect(Collectors.toSet());
        var others = new TreeMap<String, String>();
        names.all()
                .filter(other -> !ownNames.contains(other))
                .forEach(other -> others.merge(
                        CommandNames.scope(other) + ":", CommandNames.function(other), (a, b) -> a + " " + b));
        var summaries = new LinkedHashMap<String, String>();
        own.forEach(command -> summaries.put(command.name(), command.summary()));
        summaries.putAll(others);
        summaries.keySet().removeIf(command -> !topic.isEmpty() && !command.startsWith(scope + ":"));
        if (summaries.isEmpty() || !(topic.equalsIgnoreCase(scope) || topic.equalsIgnoreCase(scope + ":"))) {
            throw names.notFound(topic);
        }
        out().list(summaries.entrySet().stream()
                .map(entry -> new Fields().with("command", entry.getKey()).with("summary", entry.getValue())));
        if (!json) {
            out().line(
                            "\n\"help COMMAND\" gives options and examples. The prefixes zk:, shell: and felix: are optional.");
        }
    }

    private String foreignHelp(String name) throws Exception {
        var felixHelp = (Function) session().get("felix:help");
        Object text = felixHelp == null ? null : felixHelp.execute(session(), new ArrayList<>(List.of(name)));
        return text == null || text.toString().isBlank()
                ? name + " has no help"
                : text.toString().strip();
    }

    @Command(name = "exit", description = "Leaves the shell, as Ctrl-D does. The server carries on.", footer = "  exit")
    void exit() {
        shell().leave();
        throw new CommandFailure("");
    }

    @Command(name = "quit", description = "The same as exit.", footer = "  quit")
    void quit() {
        exit();
    }

    @Command(name = "echo", description = "Prints its arguments.", footer = "  port = (zk:get /app/port); echo $port")
    void echo(@Parameters(paramLabel = "TEXT") @Nullable List<String> words) throws IOException {
        out().line(words == null ? "" : String.join(" ", words));
    }

    @Command(
            name = "grep",
            description = "Keeps the lines that match a regular expression.",
            footer = "  lb | grep -i paddock")
    void grep(
            @Option(names = "-i", description = "Ignore case.") boolean anyCase,
            @Option(names = "-v", description = "Keep the other lines.") boolean invert,
            @Option(names = "-c", description = "Only count them.") boolean count,
            @Parameters(paramLabel = "PATTERN") Pattern pattern)
            throws IOException {
        Predicate<String> matches = Pattern.compile(pattern.pattern(), anyCase ? Pattern.CASE_INSENSITIVE : 0)
                .asPredicate();
        Stream<String> kept = input().filter(invert ? matches.negate() : matches);
        if (count) {
            out().line(Long.toString(kept.count()));
        } else {
            pass(kept);
        }
    }

    @Command(name = "head", description = "Keeps the first lines.", footer = "  zk:ls /queue | head -n 5")
    void head(
            @Option(names = "-n", paramLabel = "N", defaultValue = "10", description = "How many; the default is 10.")
                    long count)
            throws IOException {
        pass(input().limit(Math.max(0, count)));
    }

    private static Stream<String> input() {
        return new BufferedReader(new InputStreamReader(Process.Utils.current().in(), UTF_8)).lines();
    }

    private void pass(Stream<String> lines) throws IOException {
        for (Iterator<String> each = lines.iterator(); each.hasNext(); ) {
            out().line(each.next());
            out().flush();
        }
    }

    @Command(name = "sleep", description = "Waits.", footer = "  zk:create -e /maintenance; sleep 600")
    void sleep(@Parameters(paramLabel = "SECONDS") double seconds) throws InterruptedException {
        MILLISECONDS.sleep(Math.round(seconds * 1000));
    }
}
