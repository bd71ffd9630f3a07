package io.paddock.tree.rules;

import io.paddock.api.AclEntry;
import io.paddock.api.ErrorCode;
import io.paddock.api.RefusedException;
import io.paddock.tree.Acl;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;

/** Turns the ACLs of one request into the ones to store. */
final class AclResolver {
    private static final String AUTH_SCHEME = "auth";

    /** {@code auth} entries multiply by the caller's identities, so a small request could make a huge transaction. */
    private static final int MAX_EXPANSION_BYTES = 8 << 20;

    private static final int ENTRY_OVERHEAD_BYTES = 12;

    private final Caller caller;
    private final long maxEntries;
    private long expansionBytes;

    AclResolver(Caller caller, long maxEntries) {
        this.caller = caller;
        this.maxEntries = maxEntries;
    }

    long expansionBytes() {
        return expansionBytes;
    }

    Acl resolve(List<AclEntry> requested) throws RefusedException {
        if (Acl.OPEN.entries().equals(requested)) {
            return Acl.OPEN;
        }
        require(!requested.isEmpty());
        List<AclEntry> resolved = new ArrayList<>();
        for (AclEntry entry : new LinkedHashSet<>(requested)) {
            if (entry.scheme().equals(AUTH_SCHEME)) {
                resolved.addAll(expand(entry));
            } else {
                require(Acl.isWorld(entry) || (!entry.scheme().equals(Acl.WORLD_SCHEME) && caller.isValid(entry)));
                resolved.add(entry);
            }
            require(resolved.size() <= maxEntries);
        }
        return Acl.of(resolved);
    }

    private List<AclEntry> expand(AclEntry entry) throws RefusedException {
        List<AclEntry> own = caller.ownEntries(entry.permissions());
        for (AclEntry each : own) {
            expansionBytes +=
                    ENTRY_OVERHEAD_BYTES + each.scheme().length() + each.id().length();
        }
        require(!own.isEmpty() && expansionBytes <= MAX_EXPANSION_BYTES);
        return own;
    }

    private static void require(boolean valid) throws RefusedException {
        if (!valid) {
            throw new RefusedException(ErrorCode.INVALID_ACL);
        }
    }
}
