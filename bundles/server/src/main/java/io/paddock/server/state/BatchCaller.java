package io.paddock.server.state;

import io.paddock.api.AclEntry;
import io.paddock.api.Permission;
import io.paddock.protocol.NodePath;
import io.paddock.server.acl.Credentials;
import io.paddock.tree.Acl;
import io.paddock.tree.rules.Caller;
import java.util.List;

/**
 * A client, as one batch sees it. Its {@code auth} entries make a transaction far larger than the request, so once the
 * batch has grown enough that way, a write that has one waits for the next batch.
 */
record BatchCaller(Credentials credentials, Batch.Builder batch) implements Caller {
    /** The write must be tried again in a later batch. */
    static final class NoRoomException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        NoRoomException() {
            super(null, null, false, false);
        }
    }

    @Override
    public boolean may(Permission permission, Acl acl, NodePath path) {
        return credentials.may(permission, acl, path);
    }

    @Override
    public boolean isValid(AclEntry entry) {
        return credentials.isValid(entry);
    }

    @Override
    public List<AclEntry> ownEntries(int permissions) {
        if (!batch.mayExpand()) {
            throw new NoRoomException();
        }
        return credentials.ownEntries(permissions);
    }
}
