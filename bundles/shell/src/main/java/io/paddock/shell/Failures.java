package io.paddock.shell;

import io.paddock.internal.platform.ChangeRefusedException;
import io.paddock.shell.command.CommandFailure;
import io.paddock.shell.command.CommandNames;
import java.lang.reflect.InvocationTargetException;
import java.util.List;
import java.util.concurrent.ExecutionException;
import org.apache.felix.gogo.runtime.CommandNotFoundException;
import org.apache.felix.gogo.runtime.SyntaxError;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns whatever Gogo or a command throws into a line for the user. */
final class Failures {
    private static final Logger LOG = LoggerFactory.getLogger(Failures.class);

    private Failures() {}

    static CommandFailure explain(Throwable thrown, CommandNames names) {
        String message = String.valueOf(thrown.getMessage());
        if (thrown instanceof CommandFailure failure) {
            return failure;
        }
        if (thrown instanceof CommandNotFoundException missing) {
            return names.notFound(missing.getCommand());
        }
        if (thrown instanceof SyntaxError || thrown.getCause() instanceof SyntaxError) {
            return CommandFailure.misuse(
                    "Cannot read the line: " + message + ". Put text with special characters in single quotes");
        }
        if (message.startsWith("Cannot coerce ")) {
            return CommandFailure.misuse("The arguments do not suit the command, or name no bundle. Try: help "
                    + message.replaceFirst("(?s)Cannot coerce (\\w*).*", "$1"));
        }
        if ((thrown instanceof ExecutionException || thrown instanceof InvocationTargetException)
                && thrown.getCause() != null) {
            return explain(thrown.getCause(), names);
        }
        if (thrown instanceof ChangeRefusedException) {
            return new CommandFailure(message);
        }
        // The message may quote what was typed, which may be secret.
        LOG.debug("A shell command threw {} at {}", thrown.getClass().getName(), List.of(thrown.getStackTrace()));
        return new CommandFailure(thrown.getClass().getSimpleName() + ": " + message);
    }
}
