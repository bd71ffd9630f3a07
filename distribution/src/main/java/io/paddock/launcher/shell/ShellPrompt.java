package io.paddock.launcher.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.paddock.api.replication.Entry;
import io.paddock.config.routing.ServerFolder;
import io.paddock.launcher.command.Failure;
import io.paddock.shell.link.Frame;
import io.paddock.shell.link.Frame.Kind;
import io.paddock.shell.link.ShellSocket;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.jline.reader.Candidate;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.DefaultParser;
import org.jline.reader.impl.history.DefaultHistory;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** The shell at a terminal. Lines are edited here, so the server never loads a terminal library. */
final class ShellPrompt implements Closeable {
    /** Lines that may hold a secret, even if mistyped. Any setting can be one. */
    private static final Pattern SECRET =
            Pattern.compile("(?i)auth\\s|\\bdigest[\\s:]+\\S|config:set|passw\\w*[\\s=:]+\\S");

    private final ShellConnection server;
    private final Terminal terminal;
    private final LineReader reader;

    ShellPrompt(ShellConnection server, ServerFolder folder) throws IOException {
        this.server = server;
        Path history =
                ShellSocket.privateFolder(folder.platform().resolve("shell")).resolve("history");
        terminal = TerminalBuilder.builder()
                .system(true)
                .dumb(true)
                .encoding(UTF_8)
                .build();
        Parser quotes = new DefaultParser().eofOnUnclosedQuote(true).eofOnEscapedNewLine(true);
        reader = LineReaderBuilder.builder()
                .terminal(terminal)
                .parser((line, cursor, context) -> context == Parser.ParseContext.COMPLETE
                        ? LineAtCursor.of(line, cursor)
                        : quotes.parse(line, cursor, context))
                .completer((unused, line, candidates) -> complete(line, candidates))
                .history(new DefaultHistory() {
                    @Override
                    public boolean isPersistable(Entry entry) {
                        return !SECRET.matcher(entry.line()).find();
                    }
                })
                .variable(LineReader.HISTORY_FILE, history)
                .variable(LineReader.SECONDARY_PROMPT_PATTERN, "> ")
                // Otherwise ! and backslashes in data would be rewritten.
                .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                .option(LineReader.Option.INSERT_TAB, false)
                .option(LineReader.Option.HISTORY_REDUCE_BLANKS, false)
                .build();
    }

    /** Prints a line above the one being typed. Any thread may call this. */
    void show(String line) {
        reader.printAbove(line);
    }

    /** Returns when the user leaves. */
    void run(boolean superUser) throws IOException, InterruptedException {
        server.listen(this::show);
        terminal.handle(Terminal.Signal.INT, signal -> server.interrupt());
        show("Paddock shell. Tab completes, \"help\" lists the commands, and Ctrl-D leaves.");
        while (!server.isLeaving()) {
            try {
                String line = reader.readLine(superUser ? "paddock# " : "paddock> ");
                if (!line.isBlank() && server.run(new Frame(Kind.LINE, line)) == Frame.INTERRUPTED) {
                    show("");
                }
            } catch (UserInterruptException e) {
                // Ctrl-C drops the line.
            } catch (EndOfFileException e) {
                return;
            }
        }
    }

    private void complete(ParsedLine line, List<Candidate> candidates) {
        try {
            for (String word : server.ask(Frame.of(Kind.COMPLETE, line.words())).parts()) {
                String shown = word.substring(word.lastIndexOf('/', word.length() - 2) + 1);
                boolean whole = !word.endsWith("/") && !word.endsWith(":");
                candidates.add(new Candidate(word, shown, null, null, word.endsWith("/") ? "/" : null, null, whole));
            }
        } catch (IOException | Failure closed) {
            // The next command reports it.
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() throws IOException {
        terminal.close();
    }
}
