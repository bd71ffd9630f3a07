package io.paddock.protocol.client;

import io.paddock.api.AclEntry;
import io.paddock.api.Stat;
import io.paddock.api.acl.Identity;
import io.paddock.api.client.Children;
import io.paddock.api.client.Node;
import io.paddock.api.client.NodeAcl;
import io.paddock.api.client.WatchEvent;
import io.paddock.protocol.Encodable;
import io.paddock.protocol.EventType;
import io.paddock.protocol.Fields;
import io.paddock.protocol.OpCode;
import io.paddock.protocol.WatchKind;
import io.paddock.wire.MalformedException;
import io.paddock.wire.WireReader;
import io.paddock.wire.WireWriter;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The requests that a client makes, apart from {@link OperationCalls}. */
public final class Calls {
    private Calls() {}

    public static Call<Node> getData(String path, boolean watch) {
        return new Call<>(OpCode.GET_DATA, path, read(path, watch), Calls::readNode);
    }

    /** A missing node is reported in the header, as {@code NO_NODE}. */
    public static Call<Optional<Stat>> exists(String path, boolean watch) {
        return new Call<>(OpCode.EXISTS, path, read(path, watch), in -> Optional.of(readStat(in)));
    }

    public static Call<Children> getChildren(String path, boolean watch) {
        return new Call<>(
                OpCode.GET_CHILDREN2,
                path,
                read(path, watch),
                in -> new Children(in.readList(WireReader::readString), readStat(in)));
    }

    public static Call<NodeAcl> getAcl(String path) {
        return new Call<>(
                OpCode.GET_ACL,
                path,
                out -> out.writeString(path),
                in -> new NodeAcl(Fields.readAcl(in), readStat(in)));
    }

    public static Call<Stat> setAcl(String path, List<AclEntry> acl, int version) {
        Encodable body = out -> {
            Fields.writeAcl(out.writeString(path), acl);
            out.writeInt(version);
        };
        return new Call<>(OpCode.SET_ACL, path, body, Calls::readStat);
    }

    public static Call<Void> sync() {
        return plain(OpCode.SYNC, "sync", out -> out.writeString("/"));
    }

    public static Call<Void> auth(String scheme, byte[] credentials) {
        return plain(
                OpCode.AUTH, scheme, out -> out.writeInt(0).writeString(scheme).writeBytes(credentials));
    }

    public static Call<List<Identity>> whoAmI() {
        return new Call<>(
                OpCode.WHO_AM_I,
                "whoAmI",
                Encodable.NOTHING,
                in -> in.readList(item -> new Identity(item.readString(), item.readString())));
    }

    public static Call<Node> reconfig(List<String> joining, List<Long> leaving, long fromVersion) {
        Encodable body = out -> out.writeString(joined(joining))
                .writeString(joined(leaving))
                .writeString(null)
                .writeLong(fromVersion);
        return new Call<>(OpCode.RECONFIG, "the membership", body, Calls::readNode);
    }

    public static Call<Void> addWatch(String path, boolean recursive) {
        return plain(OpCode.ADD_WATCH, path, out -> out.writeString(path).writeInt(recursive ? 1 : 0));
    }

    public static Call<Void> removeWatches(String path, WatchKind kind) {
        int type = switch (kind) {
            case CHILD -> 1;
            case DATA -> 2;
            case PERSISTENT -> 4;
            case RECURSIVE -> 5;
        };
        return plain(OpCode.REMOVE_WATCHES, path, out -> out.writeString(path).writeInt(type));
    }

    /** {@code lists} are the paths of the data, exist, child, persistent and recursive watches, in that order. */
    public static Call<Void> setWatches(long seenZxid, List<List<String>> lists) {
        return plain(OpCode.SET_WATCHES2, "setWatches", out -> {
            out.writeLong(seenZxid);
            lists.forEach(paths -> out.writeList(paths, WireWriter::writeString));
        });
    }

    public static Call<Void> ping() {
        return plain(OpCode.PING, "ping", Encodable.NOTHING);
    }

    public static Call<Void> closeSession() {
        return plain(OpCode.CLOSE_SESSION, "close", Encodable.NOTHING);
    }

    /** The body of a frame whose xid is {@link Call#NOTIFICATION_XID}. */
    public static WatchEvent readEvent(WireReader in, long zxid) {
        int number = in.readInt();
        in.readInt(); // The state, which is always "connected".
        for (EventType type : EventType.values()) {
            if (type.number() == number) {
                return new WatchEvent(WatchEvent.Type.valueOf(type.name()), in.readString(), zxid);
            }
        }
        throw new MalformedException("unknown event type " + number);
    }

    static Call<Void> plain(OpCode op, String subject, Encodable body) {
        return new Call<>(op, subject, body, in -> null);
    }

    private static Encodable read(String path, boolean watch) {
        return out -> out.writeString(path).writeBoolean(watch);
    }

    private static @Nullable String joined(List<?> items) {
        return items.isEmpty() ? null : items.stream().map(Object::toString).collect(Collectors.joining(","));
    }

    private static Node readNode(WireReader in) {
        return new Node(in.readNullableBytes(), readStat(in));
    }

    static Stat readStat(WireReader in) {
        return new Stat(
                in.readLong(),
                in.readLong(),
                in.readLong(),
                in.readLong(),
                in.readInt(),
                in.readInt(),
                in.readInt(),
                in.readLong(),
                in.readInt(),
                in.readInt(),
                in.readLong());
    }
}
