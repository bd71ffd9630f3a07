package io.paddock.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.paddock.api.Printable;
import io.paddock.api.admin.AuditEvent;
import io.paddock.shell.command.CommandFailure;
import io.paddock.shell.command.CommandNames;
import io.paddock.shell.command.PaddockCommand;
import io.paddock.shell.command.Services;
import io.paddock.shell.command.Shell;
import io.paddock.shell.link.Frame;
import io.paddock.shell.output.SafeOutput;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.regex.Pattern;
import org.apache.felix.gogo.runtime.Closure;
import org.apache.felix.gogo.runtime.CommandProxy;
import org.apache.felix.gogo.runtime.Parser;
import org.apache.felix.gogo.runtime.SyntaxError;
import org.apache.felix.service.command.CommandProcessor;
import org.apache.felix.service.command.CommandSession;
import org.apache.felix.service.command.Converter;
import org.jspecify.annotations.Nullable;

/**
 * Runs lines in one Gogo session, up to the first that goes through Gogo or is interrupted: such a line may leave jobs
 * behind, and an interrupt closes a session's streams for good.
 */
final class Execution {

    private static final Pattern UNQUOTED_JSON = Pattern.compile("\\{\"");

    private final CommandSession session;
    private final Map<String, Object> variables;
    private final SafeOutput.Sink outSink;
    private final SafeOutput.Sink errSink;
    private final SafeOutput out;
    private final SafeOutput err;
    private final CommandNames names;
    private final Services services;
    private final Shell shell;
    private final PrintStream warnings;
    private boolean usedGogo;
    private volatile boolean interrupted;
    private volatile @Nullable Future<?> direct;

    /** {@code variables} carries what the user sets from line to line. */
    Execution(
            CommandProcessor gogo,
            Shell shell,
            Map<String, Object> variables,
            SafeOutput.Sink outSink,
            SafeOutput.Sink errSink) {
        this.variables = variables;
        this.outSink = outSink;
        this.errSink = errSink;
        services = shell.services();
        this.shell = shell;
        out = new SafeOutput(text -> outSink.accept(Secrets.hide(text, services)));
        // Gogo prints the failure of an early stage of a pipeline itself, after the name of its class.
        err = new SafeOutput(text -> errSink.accept(text.replace("gogo: CommandFailure: ", "")));
        warnings = new PrintStream(err, true);
        session = gogo.createSession(InputStream.nullInputStream(), out, warnings);
        names = new CommandNames(session);
        session.put(Shell.VARIABLE, shell);
        // Otherwise a * would be matched against the server's files.
        session.put(CommandSession.OPTION_NO_GLOB, true);
    }

    CommandNames names() {
        return names;
    }

    /** Runs a command with arguments that Gogo must not read anything into, and returns the exit status. */
    int run(List<String> words) throws IOException {
        if (names.resolve(words.get(0)).isEmpty()) {
            return report(names.notFound(words.get(0)));
        }
        var line = new StringBuilder(words.get(0));
        for (int i = 1; i < words.size(); i++) {
            session.put("word" + i, words.get(i));
            line.append(" $word").append(i);
        }
        return audited(List.of(words), () -> throughGogo(line.toString()));
    }

    /** Returns the exit status. */
    int run(String line) throws IOException {
        PlainLine plain = PlainLine.of(line).orElse(null);
        PaddockCommand command = plain == null ? null : nodeCommand(plain.command());
        if (plain != null && command != null) {
            return audited(List.of(plain.words()), () -> directly(command, plain.arguments()));
        }
        List<List<String>> statements = statements(line);
        return audited(statements, () -> {
            refuseUnquotedJson(statements);
            return throughGogo(line);
        });
    }

    /** Our own {@code zk:} command, if Gogo would run just that. These use no streams but the two they are given. */
    private @Nullable PaddockCommand nodeCommand(String typed) {
        // A variable may stand in for a command, and one named echo makes Gogo print each line.
        if (variables.containsKey(typed) || variables.containsKey("echo")) {
            return null;
        }
        String name = names.resolve(typed).orElse("");
        if (!name.startsWith("zk:") || !(session.get(name) instanceof CommandProxy proxy)) {
            return null;
        }
        try {
            return proxy.getTarget() instanceof PaddockCommand own ? own : null;
        } finally {
            proxy.ungetTarget();
        }
    }

    private int audited(List<List<String>> statements, Callable<@Nullable Object> line) throws IOException {
        var audit = new AuditedLine(shell, names, statements);
        audit.record(AuditEvent.Result.INVOKED);
        int status = CommandFailure.FAILED;
        try {
            status = execute(line);
            return status;
        } finally {
            audit.record(AuditEvent.Result.of(status == 0));
        }
    }

    /** The words of each command in a line, as typed; none if it cannot be read. */
    private static List<List<String>> statements(String line) {
        try {
            var parser = new Parser(line);
            parser.program();
            return parser.statements().stream()
                    .map(statement ->
                            statement.tokens().stream().map(Object::toString).toList())
                    .toList();
        } catch (SyntaxError reportedWhenRun) {
            return List.of();
        }
    }

    private int execute(Callable<@Nullable Object> line) throws IOException {
        try {
            Object result = line.call();
            String text = result == null
                    ? ""
                    : session.format(result, Converter.INSPECT).toString().stripTrailing();
            if (!text.isEmpty()) {
                // A long text reaches the sink in pieces, which may part a key from its value.
                out.write((Secrets.hide(text, services) + "\n").getBytes(UTF_8));
            }
            endLine();
            // Gogo has printed the failure of an earlier stage of a pipeline.
            return session.put(Closure.PIPE_EXCEPTION, null) == null ? 0 : CommandFailure.FAILED;
        } catch (Exception e) {
            endLine();
            return interrupted ? Frame.INTERRUPTED : report(Failures.explain(e, names));
        }
    }

    /** Gogo starts two threads for a line, which takes longer than a write does. */
    private @Nullable Object directly(PaddockCommand command, List<Object> arguments) throws Exception {
        var task = new FutureTask<@Nullable Object>(() -> {
            command.execute(session, arguments, session.getConsole(), warnings);
            return null;
        });
        direct = task;
        if (interrupted) {
            throw new InterruptedException();
        }
        task.run();
        // The interrupt that stopped the command must not stop its answer too.
        Thread.interrupted();
        return task.get();
    }

    private @Nullable Object throughGogo(String line) throws Exception {
        usedGogo = true;
        session.put("SCOPE", String.join(":", names.bareScopes()));
        variables.forEach(session::put);
        try {
            return session.execute(line);
        } finally {
            variables.clear();
            for (Object name : (Set<?>) session.get(".variables")) {
                if (!name.equals("SCOPE")
                        && !name.equals(Closure.PIPE_EXCEPTION)
                        && !name.toString().startsWith(".")) {
                    variables.put(name.toString(), session.get(name.toString()));
                }
            }
        }
    }

    /** Gogo would drop the double quotes, and the rest would be stored as if it had been typed. */
    private static void refuseUnquotedJson(List<List<String>> statements) {
        if (statements.stream()
                .flatMap(List::stream)
                .anyMatch(word -> UNQUOTED_JSON.matcher(word).lookingAt())) {
            throw CommandFailure.misuse("Put JSON in single quotes, or it loses its double quotes");
        }
    }

    private void endLine() throws IOException {
        if (out.isMidLine()) {
            outSink.accept("\n");
        }
    }

    private int report(CommandFailure failure) throws IOException {
        String message = String.valueOf(failure.getMessage());
        if (!message.isEmpty()) {
            errSink.accept(Printable.of(message.strip().replaceAll("\\s*\\n\\s*", " ")) + "\n");
        }
        return failure.status();
    }

    /** Ends a request. A new session takes longer than a plain line does, so one that is as good as new is kept. */
    void finish() {
        if (usedGogo || out.isMidLine()) {
            close();
        }
    }

    boolean isClosed() {
        return interrupted;
    }

    /** Stops whatever still runs, and drops its output. Any thread may call this. */
    void close() {
        interrupted = true;
        out.close();
        err.close();
        session.close();
        Future<?> running = direct;
        if (running != null) {
            running.cancel(true);
        }
    }
}
