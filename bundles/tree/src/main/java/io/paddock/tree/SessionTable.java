package io.paddock.tree;

import org.jspecify.annotations.Nullable;

/**
 * The sessions of a tree. Every write changes its session's record, and writes come in runs from one session, so the
 * record changed last is kept beside the others until another changes.
 */
final class SessionTable {

    private final BTree settled;

    /** Supersedes any record with its id in {@link #settled}. */
    private final @Nullable Session latest;

    private SessionTable(BTree settled, @Nullable Session latest) {
        this.settled = settled;
        this.latest = latest;
    }

    static SessionTable of(BTree sessions) {
        return new SessionTable(sessions, null);
    }

    @Nullable
    Session get(long id) {
        return latest != null && latest.id() == id ? latest : (Session) settled.get(Session.key(id));
    }

    /** Adds {@code session}, or replaces the one with its id. */
    SessionTable with(Session session) {
        return new SessionTable(latest != null && latest.id() == session.id() ? settled : all(), session);
    }

    SessionTable without(long id) {
        return of(all().without(Session.key(id)));
    }

    BTree all() {
        return latest == null ? settled : settled.with(latest);
    }
}
