package io.paddock.shell.command;

import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import picocli.CommandLine;

/**
 * The parsers that one shell has used, since making one takes ten times as long as the rest of a command. They hold
 * their last arguments, and so are not shared between shells.
 */
public final class Parsers {
    private final Map<String, CommandLine> idle = new ConcurrentHashMap<>();

    /** A parser is out on loan until it is closed, as a pipeline may run one command twice at once. */
    final class Loan implements AutoCloseable {
        final CommandLine parser;
        private final String command;

        private Loan(String command, CommandLine parser) {
            this.command = command;
            this.parser = parser;
        }

        @Override
        public void close() {
            idle.put(command, parser);
        }
    }

    Loan borrow(String command, Supplier<CommandLine> maker) {
        return new Loan(command, Objects.requireNonNullElseGet(idle.remove(command), maker));
    }
}
