package io.paddock.protocol;

import io.paddock.api.AclEntry;
import io.paddock.api.Permission;
import io.paddock.api.Stat;
import io.paddock.wire.MalformedException;
import io.paddock.wire.WireReader;
import io.paddock.wire.WireWriter;
import java.util.List;
import java.util.Objects;

/** The compound fields that several messages share. */
public final class Fields {
    /** The list that lets anyone do anything. Most creates carry it, so it is recognised without being decoded. */
    public static final List<AclEntry> OPEN_ACL = List.of(new AclEntry(Permission.ALL, "world", "anyone"));

    private static final byte[] OPEN_ACL_BYTES =
            writeAcl(new WireWriter(), OPEN_ACL).toArray();

    private Fields() {}

    public static NodePath readPath(WireReader in) {
        byte[] bytes = in.readNullableBytes();
        if (bytes == null) {
            throw new MalformedException("the path is null");
        }
        return NodePath.of(bytes);
    }

    /** For the requests in which ZooKeeper treats a null path as it does an empty one. */
    static NodePath readPathOrEmpty(WireReader in) {
        byte[] bytes = in.readNullableBytes();
        return NodePath.of(bytes == null ? new byte[0] : bytes);
    }

    static String readTextOrEmpty(WireReader in) {
        return Objects.requireNonNullElse(in.readNullableString(), "");
    }

    /** A null list reads as an empty one. */
    public static List<AclEntry> readAcl(WireReader in) {
        if (in.skip(OPEN_ACL_BYTES)) {
            return OPEN_ACL;
        }
        int count = in.readInt();
        return count == -1 ? List.of() : in.readItems(count, Fields::readAclEntry);
    }

    private static AclEntry readAclEntry(WireReader in) {
        return new AclEntry(in.readInt(), readTextOrEmpty(in), readTextOrEmpty(in));
    }

    public static WireWriter writeAcl(WireWriter out, List<AclEntry> acl) {
        return out.writeList(
                acl,
                (to, entry) -> to.writeInt(entry.permissions())
                        .writeString(entry.scheme())
                        .writeString(entry.id()));
    }

    public static void writeStat(WireWriter out, Stat stat) {
        out.writeLong(stat.czxid())
                .writeLong(stat.mzxid())
                .writeLong(stat.ctime())
                .writeLong(stat.mtime())
                .writeInt(stat.version())
                .writeInt(stat.cversion())
                .writeInt(stat.aversion())
                .writeLong(stat.ephemeralOwner())
                .writeInt(stat.dataLength())
                .writeInt(stat.numChildren())
                .writeLong(stat.pzxid());
    }
}
