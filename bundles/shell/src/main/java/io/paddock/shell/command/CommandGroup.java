package io.paddock.shell.command;

import static java.util.Objects.requireNonNull;

import io.paddock.shell.output.Output;
import org.apache.felix.service.command.CommandSession;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/**
 * Some commands of one scope, which the class's {@link Command} annotation names. Each annotated method is a command,
 * and its footer holds its examples. An instance serves one shell, one call at a time.
 */
abstract class CommandGroup {
    @Option(names = "--json", scope = ScopeType.INHERIT, description = "Print JSON.")
    boolean json;

    @Option(names = "--help", scope = ScopeType.INHERIT, usageHelp = true, hidden = true)
    boolean help;

    private @Nullable CommandSession session;
    private @Nullable Output out;

    void begin(CommandSession gogo, Output output) {
        session = gogo;
        out = output;
    }

    CommandSession session() {
        return requireNonNull(session);
    }

    Output out() {
        return requireNonNull(out);
    }

    Shell shell() {
        if (session().get(Shell.VARIABLE) instanceof Shell shell) {
            return shell;
        }
        throw new CommandFailure("This command runs only in paddock shell");
    }

    <T> T service(Class<T> type) {
        return shell().services().get(type);
    }
}
