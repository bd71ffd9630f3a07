package io.paddock.protocol;

import io.paddock.protocol.ReadRequest.GetChildren;
import io.paddock.protocol.ReadRequest.GetData;
import io.paddock.wire.MalformedException;
import io.paddock.wire.WireReader;
import java.util.List;

/** Reads the body of a read. Surplus bytes are ignored; anything else amiss is a {@link MalformedException}. */
public final class ReadDecoder {
    private ReadDecoder() {}

    public static ReadRequest decode(OpCode op, WireReader in) {
        return switch (op) {
            case EXISTS -> new ReadRequest.Exists(Fields.readPath(in), in.readBoolean());
            case GET_DATA -> new GetData(Fields.readPath(in), in.readBoolean());
            case GET_CHILDREN, GET_CHILDREN2 ->
                new GetChildren(Fields.readPath(in), in.readBoolean(), op == OpCode.GET_CHILDREN2);
            case GET_ACL -> new ReadRequest.GetAcl(Fields.readPath(in));
            case GET_ALL_CHILDREN_NUMBER -> new ReadRequest.CountDescendants(Fields.readPath(in));
            case GET_EPHEMERALS -> new ReadRequest.GetEphemerals(ephemeralPrefix(Fields.readTextOrEmpty(in)));
            case MULTI_READ -> new ReadRequest.MultiRead(MultiItems.read(in, ReadDecoder::multiItem));
            case ADD_WATCH -> new ReadRequest.AddWatch(Fields.readPath(in), addedKind(in.readInt()));
            case CHECK_WATCHES, REMOVE_WATCHES ->
                new ReadRequest.FindWatches(Fields.readPath(in), namedKinds(in.readInt()), op == OpCode.REMOVE_WATCHES);
            case SET_WATCHES ->
                new ReadRequest.SetWatches(in.readLong(), paths(in), paths(in), paths(in), List.of(), List.of());
            case SET_WATCHES2 ->
                new ReadRequest.SetWatches(in.readLong(), paths(in), paths(in), paths(in), paths(in), paths(in));
            case WHO_AM_I -> new ReadRequest.WhoAmI();
            default -> throw new IllegalArgumentException(op + " is not a read");
        };
    }

    private static ReadRequest multiItem(OpCode op, WireReader in) {
        if (op != OpCode.GET_DATA && op != OpCode.GET_CHILDREN) {
            throw new MalformedException("a multiRead cannot hold " + op);
        }
        NodePath path = Fields.readPath(in);
        in.readBoolean(); // ZooKeeper ignores the watch flag here.
        return op == OpCode.GET_DATA ? new GetData(path, false) : new GetChildren(path, false, false);
    }

    private static NodePath ephemeralPrefix(String sent) {
        String trimmed = sent.trim();
        return trimmed.isEmpty() || trimmed.equals("/") ? NodePath.ROOT : NodePath.of(sent);
    }

    private static List<NodePath> paths(WireReader in) {
        return in.readList(Fields::readPath);
    }

    private static WatchKind addedKind(int mode) {
        return switch (mode) {
            case 0 -> WatchKind.PERSISTENT;
            case 1 -> WatchKind.RECURSIVE;
            default -> throw new MalformedException("unknown watch mode " + mode);
        };
    }

    private static int namedKinds(int watcherType) {
        return switch (watcherType) {
            case 1 -> WatchKind.CHILD.bit();
            case 2 -> WatchKind.DATA.bit();
            case 3 -> WatchKind.ANY;
            case 4 -> WatchKind.PERSISTENT.bit();
            case 5 -> WatchKind.RECURSIVE.bit();
            default -> throw new MalformedException("unknown watcher type " + watcherType);
        };
    }
}
