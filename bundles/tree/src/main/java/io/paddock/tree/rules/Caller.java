package io.paddock.tree.rules;

import io.paddock.api.AclEntry;
import io.paddock.api.ErrorCode;
import io.paddock.api.Permission;
import io.paddock.api.RefusedException;
import io.paddock.protocol.NodePath;
import io.paddock.tree.Acl;
import java.util.List;

/** What the rules need to know of the client behind a request. */
public interface Caller {
    /** Whether the client has {@code permission} on the node at {@code path}, which has {@code acl}. */
    boolean may(Permission permission, Acl acl, NodePath path);

    /** Whether the entry's scheme is known and its id valid there. Neither {@code world} nor {@code auth} is asked. */
    boolean isValid(AclEntry entry);

    /** What an {@code auth} entry stands for: one entry for each identity that names a user. */
    List<AclEntry> ownEntries(int permissions);

    default void require(Permission permission, Acl acl, NodePath path) throws RefusedException {
        if (!may(permission, acl, path)) {
            throw new RefusedException(ErrorCode.NO_AUTH);
        }
    }
}
