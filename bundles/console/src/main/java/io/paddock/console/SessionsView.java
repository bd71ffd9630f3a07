package io.paddock.console;

import io.paddock.internal.admin.Sessions;
import io.paddock.internal.admin.Shown;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The ensemble's sessions whose id or address contains a filter, and those that have ended lately. */
record SessionsView(Capped<Row> live, Capped<Ended> ended) {
    /** The address is empty, and the watches and age are null, unless the session is connected to this server. */
    record Row(
            String id,
            long server,
            String address,
            int timeoutMillis,
            int ephemerals,
            @Nullable Integer watches,
            @Nullable Long ageMillis) {
        static Row of(Sessions.Summary session) {
            Sessions.Connected here = session.connection();
            return new Row(
                    Shown.hex(session.id()),
                    session.serverId(),
                    here == null ? "" : Shown.address(here.address()),
                    session.timeoutMillis(),
                    session.ephemeralCount(),
                    here == null ? null : here.watchedPaths(),
                    here == null ? null : System.currentTimeMillis() - here.sinceMillis());
        }
    }

    record Ended(String id, long server, String why, int ephemerals, long agoMillis) {}

    static SessionsView of(Sessions sessions, String filter) {
        String wanted = filter.strip().toLowerCase(Locale.ROOT);
        long now = System.currentTimeMillis();
        List<Row> live = sessions.list().stream()
                .map(Row::of)
                .filter(row -> row.id().contains(wanted) || row.address().contains(wanted))
                .sorted(Comparator.comparing(row -> row.address().isEmpty()))
                .toList();
        List<Ended> ended = sessions.recentlyEnded().stream()
                .map(end -> new Ended(
                        Shown.hex(end.id()),
                        end.serverId(),
                        Texts.word(end.why()),
                        end.ephemeralCount(),
                        now - end.atMillis()))
                .filter(row -> row.id().contains(wanted))
                .sorted(Comparator.comparingLong(Ended::agoMillis))
                .toList();
        return new SessionsView(Capped.of(live, row -> row), Capped.of(ended, row -> row));
    }
}
