package io.paddock.tree;

import io.paddock.api.ErrorCode;
import io.paddock.internal.admin.SessionEnd;
import java.util.List;

/** The outcome of one request, as the leader decided it. Each takes a zxid, failures too. */
public sealed interface Txn {
    /** The session of a transaction that no session asked for. */
    long NO_SESSION = 0;

    long sessionId();

    record Opened(long sessionId, byte[] password, Attachment attachment) implements Txn {}

    record Resumed(long sessionId, Attachment attachment) implements Txn {}

    /** A resume of a session that is gone, or with the wrong password. */
    record NotResumed(long token) implements Txn {
        @Override
        public long sessionId() {
            return NO_SESSION;
        }
    }

    /** Ends a session, and deletes its ephemerals. */
    record Closed(long sessionId, SessionEnd why) implements Txn {}

    /** A successful write; a sync has no changes. */
    record Write(long sessionId, List<Change> changes) implements Txn {}

    /** A write that was refused as a whole. */
    record Failed(long sessionId, ErrorCode code) implements Txn {}

    /** A multi of {@code size} operations, of which number {@code index} was refused. */
    record MultiFailed(long sessionId, ErrorCode code, int index, int size) implements Txn {}
}
