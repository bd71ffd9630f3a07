package io.paddock.shell.command;

import static java.util.Objects.requireNonNull;

import io.paddock.api.ErrorCode;
import io.paddock.api.RefusedException;
import io.paddock.shell.output.Output;
import java.io.Closeable;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.felix.service.command.CommandSession;
import org.apache.felix.service.command.Function;
import org.apache.felix.service.command.Process;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** One method of a {@link CommandGroup}, as Gogo calls it. */
public final class PaddockCommand implements Function {
    private static final List<Supplier<CommandGroup>> GROUPS = List.of(
            ReadCommands::new,
            SubtreeCommands::new,
            WriteCommands::new,
            AclCommands::new,
            QuotaCommands::new,
            WatchCommands::new,
            EnsembleCommands::new,
            SessionCommands::new,
            LockCommands::new,
            ElectionCommands::new,
            RegistryCommands::new,
            MonitorCommands::new,
            StorageCommands::new,
            ConfigCommands::new,
            FeatureCommands::new,
            BasicCommands::new);

    private static final List<PaddockCommand> ALL = find();

    private final Supplier<CommandGroup> groups;
    private final Method method;
    private final String scope;
    private final String function;
    private final String summary;

    private PaddockCommand(Supplier<CommandGroup> groups, String scope, Method method) {
        Command command = method.getAnnotation(Command.class);
        this.method = method;
        this.groups = groups;
        this.scope = scope;
        this.function = command.name();
        this.summary = command.description()[0];
    }

    /** Every command, with each scope's together and in alphabetical order. */
    public static List<PaddockCommand> all() {
        return ALL;
    }

    private static List<PaddockCommand> find() {
        var byScope = new LinkedHashMap<String, TreeMap<String, PaddockCommand>>();
        for (Supplier<CommandGroup> groups : GROUPS) {
            Class<?> type = groups.get().getClass();
            String scope = type.getAnnotation(Command.class).name();
            for (Method method : CommandLine.getCommandMethods(type, null)) {
                var command = new PaddockCommand(groups, scope, method);
                byScope.computeIfAbsent(scope, key -> new TreeMap<>()).put(command.function, command);
            }
        }
        return byScope.values().stream()
                .flatMap(commands -> commands.values().stream())
                .toList();
    }

    public static Optional<PaddockCommand> named(String name) {
        return all().stream().filter(command -> command.name().equals(name)).findFirst();
    }

    public String scope() {
        return scope;
    }

    public String function() {
        return function;
    }

    public String name() {
        return scope + ":" + function;
    }

    String summary() {
        return summary;
    }

    String usage() {
        CommandLine command = parser().setSeparator(" ");
        command.getCommandSpec().usageMessage().footerHeading("Examples:%n").width(100);
        return command.getUsageMessage(CommandLine.Help.Ansi.OFF)
                .replaceFirst(scope + " " + function, name())
                .stripTrailing();
    }

    public List<String> options() {
        return parser().getCommandSpec().options().stream()
                .map(OptionSpec::names)
                .flatMap(Stream::of)
                .toList();
    }

    /** The first of {@code arguments} that is neither an option nor its value; empty too if they are no valid call. */
    public Optional<String> firstParameter(Parsers parsers, List<String> arguments) {
        try (Parsers.Loan loan = parsers.borrow(name(), this::literalParser)) {
            return loan.parser.parseArgs(call(arguments)).subcommand().matchedPositionals().stream()
                    .flatMap(parameter -> parameter.originalStringValues().stream())
                    .findFirst();
        } catch (CommandLine.ParameterException reportedWhenRun) {
            return Optional.empty();
        }
    }

    private String[] call(List<String> arguments) {
        // Before a --, picocli throws two exceptions at each word to learn that it is no number.
        boolean hasOptions = arguments.stream().anyMatch(word -> word.startsWith("-"));
        return Stream.concat(hasOptions ? Stream.of(function) : Stream.of(function, "--"), arguments.stream())
                .toArray(String[]::new);
    }

    /** Data may well begin with @, and must not be taken for the name of a file of arguments. */
    CommandLine literalParser() {
        return new CommandLine(groups.get())
                .setExpandAtFiles(false)
                .setTrimQuotes(false)
                .setInterpolateVariables(false);
    }

    private CommandLine parser() {
        return requireNonNull(new CommandLine(groups.get()).getSubcommands().get(function));
    }

    @Override
    public @Nullable Object execute(CommandSession session, List<Object> arguments) throws Exception {
        Process process = Process.Utils.current();
        execute(session, arguments, process.out(), process.err());
        return null;
    }

    /** Runs on the caller's thread, which need not be one of Gogo's. */
    public void execute(CommandSession session, List<Object> arguments, PrintStream stdout, PrintStream stderr)
            throws Exception {
        Parsers parsers = session.get(Shell.VARIABLE) instanceof Shell shell ? shell.parsers() : new Parsers();
        String[] words = call(arguments.stream().map(this::word).toList());
        try (Parsers.Loan loan = parsers.borrow(name(), this::literalParser)) {
            CommandLine.ParseResult parsed = loan.parser.parseArgs(words);
            CommandGroup group = loan.parser.getCommand();
            var out = new Output(stdout, stderr, group.json);
            group.begin(session, out);
            try (Closeable printed = out::flush) {
                run(group, parsed);
            }
        } catch (CommandLine.ParameterException e) {
            // Picocli's index counts words that the user has not typed.
            throw CommandFailure.misuse(
                    String.valueOf(e.getMessage()).replaceFirst(" (at|from) index \\d+", "") + ". Try: help " + name());
        } catch (Output.ClosedException readerHasGone) {
            // There is nobody to tell.
        }
    }

    private void run(CommandGroup group, CommandLine.ParseResult parsed) throws Exception {
        if (group.help) {
            group.out().line(usage());
            return;
        }
        try {
            // Picocli's own way to call a method reads all its annotations again for each parameter.
            method.invoke(
                    group,
                    parameters(parsed.subcommand().commandSpec())
                            .map(ArgSpec::getValue)
                            .toArray());
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof RefusedException refusal) {
                boolean denied = refusal.code() == ErrorCode.NO_AUTH;
                throw new CommandFailure(
                        refusal.getMessage() + (denied ? ". Log in with addauth, or add --super" : ""));
            }
            throw e.getCause() instanceof Exception cause ? cause : e;
        }
    }

    /** The options and parameters that the method declares, in its order. */
    static Stream<ArgSpec> parameters(CommandSpec command) {
        return command.args().stream().filter(argument -> !argument.inherited());
    }

    /** Unquoted JSON reaches a command as a closure or a list, whose text is not what was typed. */
    private String word(@Nullable Object argument) {
        if (argument instanceof CharSequence || argument instanceof Number || argument instanceof Boolean) {
            return argument.toString();
        }
        throw CommandFailure.misuse(
                argument == null
                        ? "An argument is a variable that is not set. Put text with $ in single quotes"
                        : "An argument is not text. Put text with brackets or braces in single quotes");
    }
}
