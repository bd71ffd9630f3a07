package io.paddock.protocol;

import java.util.List;

/** The body of a request that the connected server answers by itself. It shares no array with the frame. */
public sealed interface ReadRequest {
    record Exists(NodePath path, boolean watch) implements ReadRequest {}

    record GetData(NodePath path, boolean watch) implements ReadRequest {}

    record GetChildren(NodePath path, boolean watch, boolean withStat) implements ReadRequest {}

    record GetAcl(NodePath path) implements ReadRequest {}

    record CountDescendants(NodePath path) implements ReadRequest {}

    /** The prefix is plain text: {@code /a} matches {@code /ab}. */
    record GetEphemerals(NodePath prefix) implements ReadRequest {}

    /** Each of {@code reads} is a {@link GetData} or {@link GetChildren} that sets no watch. */
    record MultiRead(List<ReadRequest> reads) implements ReadRequest {}

    record AddWatch(NodePath path, WatchKind kind) implements ReadRequest {}

    /** Checks for, and perhaps removes, the watches whose {@link WatchKind#bit} is in {@code kinds}. */
    record FindWatches(NodePath path, int kinds, boolean remove) implements ReadRequest {}

    /** Restores the watches of a client that has seen everything up to {@code seenZxid}. */
    record SetWatches(
            long seenZxid,
            List<NodePath> data,
            List<NodePath> exist,
            List<NodePath> child,
            List<NodePath> persistent,
            List<NodePath> recursive)
            implements ReadRequest {}

    record WhoAmI() implements ReadRequest {}
}
