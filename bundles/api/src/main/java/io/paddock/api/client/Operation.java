package io.paddock.api.client;

import io.paddock.api.AclEntry;
import io.paddock.api.NodeKind;
import io.paddock.api.Permission;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One step of a {@link Client#multi}. */
public sealed interface Operation {
    String path();

    /** A persistent node that anyone may do anything with. The methods of {@link Create} change that. */
    static Create create(String path, byte @Nullable [] data) {
        var open = List.of(new AclEntry(Permission.ALL, "world", "anyone"));
        return new Create(path, data, open, NodeKind.PERSISTENT, false, Duration.ZERO);
    }

    /**
     * Makes a node.
     *
     * @param timeToLive counts only for {@link NodeKind#TTL}
     */
    record Create(
            String path,
            byte @Nullable [] data,
            List<AclEntry> acl,
            NodeKind kind,
            boolean hasSequence,
            Duration timeToLive)
            implements Operation {
        public Create {
            acl = List.copyOf(acl);
            if (kind == NodeKind.CONTAINER && hasSequence) {
                throw new IllegalArgumentException("A container cannot be sequential");
            }
        }

        public Create ephemeral() {
            return new Create(path, data, acl, NodeKind.EPHEMERAL, hasSequence, timeToLive);
        }

        public Create container() {
            return new Create(path, data, acl, NodeKind.CONTAINER, hasSequence, timeToLive);
        }

        public Create withTimeToLive(Duration time) {
            return new Create(path, data, acl, NodeKind.TTL, hasSequence, time);
        }

        /** Has the server append a rising number of ten digits to the path. */
        public Create sequential() {
            return new Create(path, data, acl, kind, true, timeToLive);
        }

        public Create withAcl(List<AclEntry> entries) {
            return new Create(path, data, entries, kind, hasSequence, timeToLive);
        }
    }

    record SetData(String path, byte @Nullable [] data, int version) implements Operation {}

    record Delete(String path, int version) implements Operation {}

    /** Fails the multi unless the node exists at this version. */
    record Check(String path, int version) implements Operation {}
}
