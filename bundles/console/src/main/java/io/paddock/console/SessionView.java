package io.paddock.console;

import io.paddock.api.viewer.Viewer;
import io.paddock.internal.admin.Sessions;
import java.util.Optional;

/** One session, with those of its ephemerals and watches whose paths the viewer may know of. */
record SessionView(SessionsView.Row session, Capped<String> ephemerals, Capped<Sessions.Watch> watches) {
    static SessionView of(Sessions sessions, Viewer viewer, String id) throws NoSuchViewException {
        Sessions.Details details = Optional.of(id)
                .filter(text -> text.matches("0x\\p{XDigit}{1,16}"))
                .flatMap(text -> sessions.details(Long.parseUnsignedLong(text.substring(2), 16)))
                .orElseThrow(() -> new NoSuchViewException("There is no such session. It may have ended."));
        return new SessionView(
                SessionsView.Row.of(details.summary()),
                Capped.of(
                        details.ephemerals().stream().filter(viewer::mayKnowOf).toList(), path -> path),
                Capped.of(
                        details.watches().stream()
                                .filter(watch -> viewer.mayKnowOf(watch.path()))
                                .toList(),
                        watch -> watch));
    }
}
