package io.paddock.shell.command;

import io.paddock.api.RefusedException;
import io.paddock.internal.admin.Sessions;
import io.paddock.internal.admin.Shown;
import io.paddock.json.Fields;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Shows and ends clients' sessions. */
@Command(name = "session")
final class SessionCommands extends CommandGroup {
    @Command(
            name = "list",
            description = {
                "Lists the ensemble's sessions.",
                "Only a session's own server knows its address and watches."
            },
            footer = "  session:list | grep 10.0.0.7")
    void list() throws IOException {
        List<Sessions.Summary> sessions = service(Sessions.class).list();
        out().list(sessions.stream().map(SessionCommands::row));
        if (sessions.isEmpty() && !json) {
            out().warn("There are no sessions");
        }
    }

    private static Fields row(Sessions.Summary session) {
        Sessions.Connected link = session.connection();
        return new Fields()
                .with("id", Shown.hex(session.id()))
                .with("server", session.serverId())
                .with("timeoutMs", session.timeoutMillis())
                .with("ephemeralCount", session.ephemeralCount())
                .with("watchedPaths", link == null ? null : link.watchedPaths())
                .with("address", link == null ? null : Shown.address(link.address()))
                .with("since", link == null ? null : Instant.ofEpochSecond(link.sinceMillis() / 1000));
    }

    @Command(
            name = "show",
            description = "Shows a session's ephemerals and watches, or why it ended.",
            footer = "  session:show 0x100a3c5e8d20001")
    void show(@Parameters(paramLabel = "ID") String typed) throws IOException {
        Sessions.Details session = details(typed);
        out().report(row(session.summary())
                .with("ephemerals", session.ephemerals())
                .with(
                        "watches",
                        session.watches().stream()
                                .map(watch ->
                                        new Fields().with("kind", watch.kind()).with("path", watch.path()))
                                .toList()));
    }

    @Command(
            name = "kill",
            description = {
                "Ends a session, and deletes its ephemerals.",
                "Its client gets no warning, so a lock may briefly have two holders."
            },
            footer = "  session:kill 0x100a3c5e8d20001")
    void kill(@Parameters(paramLabel = "ID") String typed) throws IOException, RefusedException, InterruptedException {
        long id = details(typed).summary().id();
        service(Sessions.class).kill(id);
        out().result("Session " + Shown.hex(id) + " has ended", new Fields().with("killed", Shown.hex(id)));
    }

    @Command(
            name = "ended",
            description = "Says why recent sessions ended.",
            footer = {"  session:ended", "  session:ended -n 1000 | grep expired"})
    void ended(
            @Option(names = "-n", paramLabel = "N", defaultValue = "20", description = "How many; the default is 20.")
                    int count)
            throws IOException {
        List<Sessions.Ended> ended = service(Sessions.class).recentlyEnded();
        out().list(ended.stream()
                .skip(Math.max(0L, (long) ended.size() - count))
                .map(session -> new Fields()
                        .with("at", Instant.ofEpochSecond(session.atMillis() / 1000))
                        .with("id", Shown.hex(session.id()))
                        .with("server", session.serverId())
                        .with("ephemeralCount", session.ephemeralCount())
                        .with("why", session.why().name().toLowerCase(Locale.ROOT))
                        .with("detail", explain(session))));
    }

    private static String explain(Sessions.Ended session) {
        return switch (session.why()) {
            case CLOSED -> "its client closed it";
            case EXPIRED -> "its client was silent for " + session.timeoutMillis() + " ms";
            case ABANDONED -> "its server fell silent, and its client did not move in time";
            case KILLED -> "an operator killed it";
        };
    }

    private Sessions.Details details(String typed) {
        long id = id(typed);
        Sessions sessions = service(Sessions.class);
        return sessions.details(id)
                .orElseThrow(() -> new CommandFailure(sessions.recentlyEnded().stream()
                        .filter(session -> session.id() == id)
                        .map(session -> "Session " + typed + " ended at " + Instant.ofEpochMilli(session.atMillis())
                                + ": " + explain(session))
                        .findFirst()
                        .orElse("There is no session " + typed)));
    }

    private static long id(String typed) {
        try {
            return typed.toLowerCase(Locale.ROOT).startsWith("0x")
                    ? Long.parseUnsignedLong(typed.substring(2), 16)
                    : Long.parseLong(typed);
        } catch (NumberFormatException e) {
            throw CommandFailure.misuse(typed + " is not a session id: give it in hex after 0x, or in decimal");
        }
    }
}
