package io.paddock.shell;

import io.paddock.api.admin.Audit;
import io.paddock.api.admin.AuditEvent;
import io.paddock.shell.command.CommandNames;
import io.paddock.shell.command.PaddockCommand;
import io.paddock.shell.command.Parsers;
import io.paddock.shell.command.Services;
import io.paddock.shell.command.Shell;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * What the audit log says of a line: each command, and the name that follows it, such as a path, a key or a bundle. Values
 * and data come later in a line and may be secret, so they are left out.
 */
final class AuditedLine {
    /** Up to an {@code =}, and nothing of a URL that may hold a password. */
    private static final Pattern NAME = Pattern.compile("(?:[\\w./-]|:(?!//))*");

    private final String user;
    private final Services services;
    private final String operation;

    AuditedLine(Shell shell, CommandNames names, List<List<String>> statements) {
        this.user = shell.user();
        this.services = shell.services();
        this.operation = statements.stream()
                .filter(words -> !words.isEmpty())
                .map(words -> describe(shell.parsers(), names, words))
                .collect(Collectors.joining("; ", "shell ", ""));
    }

    private static String describe(Parsers parsers, CommandNames names, List<String> words) {
        // What is no command may be a password typed in the wrong place.
        String command = names.resolve(words.get(0)).orElse("expression");
        if (command.equals("expression") || command.startsWith("shell:")) {
            return command;
        }
        Optional<String> first = subject(parsers, command, words.subList(1, words.size()));
        // Credentials with a colon in the place of addauth's scheme are a common slip.
        Matcher name = NAME.matcher(command.equals("zk:addauth") ? "" : first.orElse(""));
        return name.lookingAt() ? (command + " " + name.group()).strip() : command;
    }

    static Optional<String> subject(Parsers parsers, String command, List<String> arguments) {
        // Only the command's own parser knows which options take a value.
        Optional<String> parsed = !arguments.isEmpty() && arguments.get(0).startsWith("-")
                ? PaddockCommand.named(command).flatMap(own -> own.firstParameter(parsers, arguments))
                : Optional.empty();
        return parsed.or(
                () -> arguments.stream().filter(word -> !word.startsWith("-")).findFirst());
    }

    /** A line is recorded before it runs too, as it may be the one that ends the audit log. */
    void record(AuditEvent.Result result) {
        services.find(Audit.class).ifPresent(audit -> audit.record(AuditEvent.action(user, null, operation, result)));
    }
}
