package io.paddock.protocol;

import io.paddock.api.AclEntry;
import io.paddock.wire.Slice;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The body of a request that the leader decides. Data stays in the array that it was read from. */
public sealed interface WriteRequest {
    /** The version that matches any other. */
    int ANY_VERSION = -1;

    /** A request about one node. */
    sealed interface Operation extends WriteRequest {}

    /**
     * Any of the four create opcodes.
     *
     * @param mode null for flags that mean nothing
     * @param ttlMillis -1 unless {@code op} is {@link OpCode#CREATE_TTL}
     */
    record Create(
            OpCode op,
            NodePath path,
            @Nullable Slice data,
            List<AclEntry> acl,
            @Nullable CreateMode mode,
            long ttlMillis)
            implements Operation {}

    record Delete(NodePath path, int version) implements Operation {}

    record SetData(NodePath path, @Nullable Slice data, int version) implements Operation {}

    record SetAcl(NodePath path, List<AclEntry> acl, int version) implements Operation {}

    record Check(NodePath path, int version) implements Operation {}

    record Multi(List<Operation> operations) implements WriteRequest {}

    record Sync(@Nullable Slice path) implements WriteRequest {}

    record Reconfig(
            @Nullable String joining,
            @Nullable String leaving,
            @Nullable String newMembers,
            long fromVersion) implements WriteRequest {}

    record CloseSession() implements WriteRequest {}
}
