package io.paddock.simulator.client;

import static java.util.Objects.requireNonNull;

import io.paddock.api.AclEntry;
import io.paddock.api.ErrorCode;
import io.paddock.protocol.Fields;
import io.paddock.protocol.NodePath;
import io.paddock.protocol.OpCode;
import io.paddock.tree.Change;
import io.paddock.tree.Effect;
import io.paddock.tree.Node;
import io.paddock.tree.Tree;
import io.paddock.wire.Slice;
import io.paddock.wire.WireWriter;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A write to one node, with a model of what it must do. Data starts with a serial number that no other write has. */
public sealed interface Operation {
    int ANY_VERSION = -1;

    String path();

    OpCode code();

    void writeTo(WireWriter out);

    /** The result that it must have on {@code tree}. */
    ErrorCode resultOn(Tree tree);

    /** Whether {@code change} is this operation, done to {@code tree} by {@code session}. */
    boolean isDoneBy(Change change, Tree tree, long session);

    /** Writes the reply that {@code effect} calls for. */
    default void writeReply(WireWriter out, Effect effect) {}

    private static ErrorCode match(@Nullable Node node, int version) {
        if (node == null) {
            return ErrorCode.NO_NODE;
        }
        return version == ANY_VERSION || version == node.version() ? ErrorCode.OK : ErrorCode.BAD_VERSION;
    }

    private static boolean holds(@Nullable Slice stored, byte[] data) {
        return stored != null && Arrays.equals(stored.toArray(), data);
    }

    /** {@code acl} is one that lets everyone do everything, so that it changes no result. */
    record Create(String path, byte[] data, boolean ephemeral, boolean sequential, List<AclEntry> acl)
            implements Operation {
        public static final List<AclEntry> OPEN = List.of(new AclEntry(31, "world", "anyone"));

        /** Grants the same as {@link #OPEN}, but is another ACL for a server to store. */
        public static final List<AclEntry> ALSO_OPEN = List.of(OPEN.get(0), new AclEntry(1, "world", "anyone"));

        @Override
        public OpCode code() {
            return OpCode.CREATE;
        }

        @Override
        public void writeTo(WireWriter out) {
            Fields.writeAcl(out.writeString(path).writeBytes(data), acl);
            out.writeInt((ephemeral ? 1 : 0) + (sequential ? 2 : 0));
        }

        @Override
        public ErrorCode resultOn(Tree tree) {
            Node parent = tree.find(NodePath.of(path).parent());
            if (parent == null) {
                return ErrorCode.NO_NODE;
            }
            if (tree.find(fullPath(tree)) != null) {
                return ErrorCode.NODE_EXISTS;
            }
            return parent.ephemeralOwner() == 0 ? ErrorCode.OK : ErrorCode.NO_CHILDREN_FOR_EPHEMERALS;
        }

        @Override
        public boolean isDoneBy(Change change, Tree tree, long session) {
            return change instanceof Change.Create create
                    && create.path().equals(fullPath(tree))
                    && holds(create.data(), data)
                    && create.life() == (ephemeral ? session : 0);
        }

        @Override
        public void writeReply(WireWriter out, Effect effect) {
            out.writeSlice(effect.change().path().slice());
        }

        private NodePath fullPath(Tree tree) {
            NodePath asked = NodePath.of(path);
            return sequential
                    ? asked.withSequence(
                            requireNonNull(tree.find(asked.parent())).nextSequence())
                    : asked;
        }
    }

    record SetData(String path, byte[] data, int version) implements Operation {
        @Override
        public OpCode code() {
            return OpCode.SET_DATA;
        }

        @Override
        public void writeTo(WireWriter out) {
            out.writeString(path).writeBytes(data).writeInt(version);
        }

        @Override
        public ErrorCode resultOn(Tree tree) {
            return match(tree.find(NodePath.of(path)), version);
        }

        @Override
        public boolean isDoneBy(Change change, Tree tree, long session) {
            return change instanceof Change.SetData set
                    && set.path().equals(NodePath.of(path))
                    && holds(set.data(), data)
                    && set.version() == requireNonNull(tree.find(set.path())).version() + 1;
        }

        @Override
        public void writeReply(WireWriter out, Effect effect) {
            Fields.writeStat(out, effect.node().stat());
        }

        boolean cannotFail() {
            return path.equals("/") && version == ANY_VERSION;
        }
    }

    record Delete(String path, int version) implements Operation {
        @Override
        public OpCode code() {
            return OpCode.DELETE;
        }

        @Override
        public void writeTo(WireWriter out) {
            out.writeString(path).writeInt(version);
        }

        @Override
        public ErrorCode resultOn(Tree tree) {
            Node node = tree.find(NodePath.of(path));
            ErrorCode matched = match(node, version);
            return matched == ErrorCode.OK && requireNonNull(node).childCount() > 0 ? ErrorCode.NOT_EMPTY : matched;
        }

        @Override
        public boolean isDoneBy(Change change, Tree tree, long session) {
            return change instanceof Change.Delete && change.path().equals(NodePath.of(path));
        }
    }

    record Check(String path, int version) implements Operation {
        @Override
        public OpCode code() {
            return OpCode.CHECK;
        }

        @Override
        public void writeTo(WireWriter out) {
            out.writeString(path).writeInt(version);
        }

        @Override
        public ErrorCode resultOn(Tree tree) {
            return match(tree.find(NodePath.of(path)), version);
        }

        @Override
        public boolean isDoneBy(Change change, Tree tree, long session) {
            return change instanceof Change.Check && change.path().equals(NodePath.of(path));
        }
    }
}
