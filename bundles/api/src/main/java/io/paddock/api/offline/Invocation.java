package io.paddock.api.offline;

import java.io.PrintStream;
import java.util.List;

/**
 * One run of a command such as {@code paddock check}.
 *
 * @param arguments what the launcher's command has passed on
 * @param out standard output, in UTF-8. Warnings and errors that are logged go to standard error
 * @param serverRuns whether a Paddock server was running on the same data when the tool began
 */
public record Invocation(List<String> arguments, PrintStream out, boolean serverRuns) {
    public Invocation {
        arguments = List.copyOf(arguments);
    }
}
