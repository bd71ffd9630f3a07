package io.paddock.tree;

import io.paddock.api.NodeKind;
import io.paddock.protocol.NodePath;
import io.paddock.wire.Slice;
import org.jspecify.annotations.Nullable;

/** A checked operation on one node, with everything that the leader chose filled in. */
public sealed interface Change {
    NodePath path();

    /** The length of the data that it stores. */
    default int dataLength() {
        return 0;
    }

    /**
     * A new node.
     *
     * @param life the owner of an ephemeral node, the time to live of a TTL node, and otherwise 0
     * @param wantsStat whether the client's reply has a stat
     */
    record Create(NodePath path, @Nullable Slice data, Acl acl, NodeKind kind, long life, boolean wantsStat)
            implements Change {
        @Override
        public int dataLength() {
            return Slice.lengthOf(data);
        }
    }

    record Delete(NodePath path) implements Change {}

    /** {@code version} is the new one. */
    record SetData(NodePath path, @Nullable Slice data, int version) implements Change {
        @Override
        public int dataLength() {
            return Slice.lengthOf(data);
        }
    }

    /** {@code version} is the new one. */
    record SetAcl(NodePath path, Acl acl, int version) implements Change {}

    /** Changes nothing, but has its place in a multi's reply. */
    record Check(NodePath path) implements Change {}
}
