package io.paddock.migration.state;

import io.paddock.api.Stat;
import io.paddock.protocol.NodePath;
import io.paddock.tree.Acl;
import io.paddock.wire.BigEndian;
import io.paddock.wire.Slice;
import io.paddock.wire.WireWriter;
import java.util.Arrays;
import java.util.Map;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * A node while ZooKeeper's history is replayed. It points at its record in the snapshot's bytes and changes that in
 * place, so a million of them cost the collector little. The record is:
 *
 * <pre>
 * path, data, ACL key, czxid, mzxid, ctime, mtime, version, children ever created, aversion, owner, pzxid
 * </pre>
 */
public final class Znode implements Comparable<Znode> {
    /** The ACL key and the stat. */
    public static final int TAIL_BYTES = 68;

    // Offsets from the end of the data.
    private static final int CZXID = 8;
    private static final int MZXID = 16;
    private static final int CTIME = 24;
    private static final int MTIME = 32;
    private static final int VERSION = 40;
    private static final int EVER_CREATED = 44;
    private static final int ACL_VERSION = 48;
    private static final int OWNER = 52;
    private static final int PZXID = 60;

    /** Null while the snapshot's table lacks the node's key, which a later transaction puts right. */
    @Nullable
    Acl acl;

    @Nullable
    Children children;

    boolean deleted;

    private byte[] bytes;
    private int pathStart;
    private int nameStart;
    private int pathEnd;

    public Znode(byte[] bytes, int start) {
        this.bytes = bytes;
        pathStart = start + Integer.BYTES;
        pathEnd = pathStart + BigEndian.getInt(bytes, start);
        nameStart = pathEnd;
        while (nameStart > pathStart && bytes[nameStart - 1] != NodePath.SEPARATOR) {
            nameStart--;
        }
    }

    private Znode(Slice name) {
        bytes = name.array();
        nameStart = name.offset();
        pathEnd = nameStart + name.length();
    }

    /** Good only for comparing with. */
    static Znode named(Slice name) {
        return new Znode(name);
    }

    public static Znode created(Slice path, @Nullable Slice data, Acl acl, long owner, long zxid, long time) {
        WireWriter record = begin(path, data).writeLong(0);
        writeStat(record, new Stat(zxid, zxid, time, time, 0, 0, 0, 0, 0, 0, zxid), 0, owner);
        var node = new Znode(record.array(), 0);
        node.acl = acl;
        return node;
    }

    private static WireWriter begin(Slice path, @Nullable Slice data) {
        return new WireWriter(2 * Integer.BYTES + path.length() + (data == null ? 0 : data.length()) + TAIL_BYTES)
                .writeSlice(path)
                .writeSlice(data);
    }

    /** Writes the stored form, which has these two in place of the cversion and the owner that clients see. */
    public static void writeStat(WireWriter out, Stat stat, int everCreated, long owner) {
        out.writeLong(stat.czxid())
                .writeLong(stat.mzxid())
                .writeLong(stat.ctime())
                .writeLong(stat.mtime())
                .writeInt(stat.version())
                .writeInt(everCreated)
                .writeInt(stat.aversion())
                .writeLong(owner)
                .writeLong(stat.pzxid());
    }

    /** Empty for the root. */
    public Slice path() {
        return new Slice(bytes, pathStart, pathEnd - pathStart);
    }

    public boolean isChildOf(Znode parent) {
        return nameStart > pathStart
                && Arrays.equals(bytes, pathStart, nameStart - 1, parent.bytes, parent.pathStart, parent.pathEnd);
    }

    @Nullable
    Slice data() {
        int length = BigEndian.getInt(bytes, pathEnd);
        return length < 0 ? null : new Slice(bytes, pathEnd + Integer.BYTES, length);
    }

    /** Looks the record's ACL key up in the snapshot's table. */
    public void resolveAcl(Map<Long, Acl> table) {
        acl = table.get(BigEndian.getLong(bytes, tail()));
    }

    long owner() {
        return BigEndian.getLong(bytes, tail() + OWNER);
    }

    /** As it is stored: the cversion counts the children ever created, and the two sizes are 0. */
    Stat stat() {
        int tail = tail();
        return new Stat(
                BigEndian.getLong(bytes, tail + CZXID),
                BigEndian.getLong(bytes, tail + MZXID),
                BigEndian.getLong(bytes, tail + CTIME),
                BigEndian.getLong(bytes, tail + MTIME),
                BigEndian.getInt(bytes, tail + VERSION),
                BigEndian.getInt(bytes, tail + EVER_CREATED),
                BigEndian.getInt(bytes, tail + ACL_VERSION),
                BigEndian.getLong(bytes, tail + OWNER),
                0,
                0,
                BigEndian.getLong(bytes, tail + PZXID));
    }

    /** Adds the data and the stat, in the order of ZooKeeper's digest. */
    void digestInto(CRC32 crc) {
        int tail = tail();
        int dataStart = pathEnd + Integer.BYTES;
        crc.update(bytes, dataStart, tail - dataStart);
        crc.update(bytes, tail + CZXID, CTIME - CZXID);
        crc.update(bytes, tail + PZXID, Long.BYTES);
        crc.update(bytes, tail + CTIME, PZXID - CTIME);
    }

    public void setData(@Nullable Slice data, int version, long zxid, long time) {
        bytes = begin(path(), data).writeRaw(bytes, tail(), TAIL_BYTES).array();
        int moved = pathStart - Integer.BYTES;
        pathStart -= moved;
        nameStart -= moved;
        pathEnd -= moved;
        BigEndian.setLong(bytes, tail() + MZXID, zxid);
        BigEndian.setLong(bytes, tail() + MTIME, time);
        BigEndian.setInt(bytes, tail() + VERSION, version);
    }

    public void setAcl(Acl changed, int version) {
        acl = changed;
        BigEndian.setInt(bytes, tail() + ACL_VERSION, version);
    }

    int everCreated() {
        return BigEndian.getInt(bytes, tail() + EVER_CREATED);
    }

    /** A fuzzy snapshot may have counted this child already, and later ones too. */
    void countChild(int everCreated, long zxid) {
        if (everCreated > everCreated()) {
            BigEndian.setInt(bytes, tail() + EVER_CREATED, everCreated);
            childrenChanged(zxid);
        }
    }

    void childrenChanged(long zxid) {
        int at = tail() + PZXID;
        BigEndian.setLong(bytes, at, Math.max(zxid, BigEndian.getLong(bytes, at)));
    }

    Children family() {
        if (children == null) {
            children = new Children();
        }
        return children;
    }

    private int tail() {
        return pathEnd + Integer.BYTES + Math.max(0, BigEndian.getInt(bytes, pathEnd));
    }

    /** By name, in the order of Paddock's tree. */
    @Override
    public int compareTo(Znode other) {
        return Arrays.compareUnsigned(bytes, nameStart, pathEnd, other.bytes, other.nameStart, other.pathEnd);
    }
}
