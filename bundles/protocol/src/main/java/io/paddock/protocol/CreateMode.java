package io.paddock.protocol;

import io.paddock.api.NodeKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The flags of a create, which are an enumeration and not bits. */
public enum CreateMode {
    PERSISTENT(NodeKind.PERSISTENT, false),
    EPHEMERAL(NodeKind.EPHEMERAL, false),
    PERSISTENT_SEQUENTIAL(NodeKind.PERSISTENT, true),
    EPHEMERAL_SEQUENTIAL(NodeKind.EPHEMERAL, true),
    CONTAINER(NodeKind.CONTAINER, false),
    TTL(NodeKind.TTL, false),
    TTL_SEQUENTIAL(NodeKind.TTL, true);

    private static final List<CreateMode> BY_FLAGS = List.of(values());

    private final NodeKind kind;
    private final boolean sequential;

    CreateMode(NodeKind kind, boolean sequential) {
        this.kind = kind;
        this.sequential = sequential;
    }

    static @Nullable CreateMode of(int flags) {
        return flags >= 0 && flags < BY_FLAGS.size() ? BY_FLAGS.get(flags) : null;
    }

    public NodeKind kind() {
        return kind;
    }

    public boolean isSequential() {
        return sequential;
    }
}
