package io.paddock.migration.format;

import io.paddock.migration.state.Database;
import io.paddock.migration.state.Digest;
import io.paddock.migration.state.Owners;
import io.paddock.migration.state.Znode;
import io.paddock.protocol.Fields;
import io.paddock.protocol.NodePath;
import io.paddock.tree.Acl;
import io.paddock.wire.BigEndian;
import io.paddock.wire.MalformedException;
import io.paddock.wire.Slice;
import io.paddock.wire.WireReader;
import java.util.List;
import java.util.OptionalLong;

/** One record of ZooKeeper's log: its header, and a body that {@link #applyTo} reads. */
final class Transaction {
    private static final int CREATE = 1;
    private static final int DELETE = 2;
    private static final int SET_DATA = 5;
    private static final int SET_ACL = 7;
    private static final int CHECK = 13;
    private static final int MULTI = 14;
    private static final int CREATE_2 = 15;
    private static final int RECONFIG = 16;
    private static final int CREATE_CONTAINER = 19;
    private static final int DELETE_CONTAINER = 20;
    private static final int CREATE_TTL = 21;
    private static final int CREATE_SESSION = -10;
    private static final int CLOSE_SESSION = -11;
    private static final int ERROR = -1;

    private static final int DIGEST_BYTES = 12;

    private record Item(int type, Slice body) {}

    final long zxid;
    private final byte[] payload;
    private final WireReader body;
    private final long sessionId;
    private final long time;
    private final int type;

    Transaction(byte[] payload) {
        this.payload = payload;
        body = new WireReader(payload);
        sessionId = body.readLong();
        body.readRaw(Integer.BYTES);
        zxid = body.readLong();
        time = body.readLong();
        type = body.readInt();
    }

    boolean isError() {
        return type == ERROR;
    }

    /** Returns the digest of the tree after it, if the record has one. */
    OptionalLong applyTo(Database database) {
        apply(type, body, database);
        return isAtDigest()
                ? OptionalLong.of(BigEndian.getLong(payload, payload.length - Long.BYTES))
                : OptionalLong.empty();
    }

    private boolean isAtDigest() {
        return body.remaining() == DIGEST_BYTES
                && BigEndian.getInt(payload, payload.length - DIGEST_BYTES) == Digest.VERSION;
    }

    private void apply(int operation, WireReader in, Database database) {
        switch (operation) {
            case CREATE, CREATE_2, CREATE_CONTAINER, CREATE_TTL -> create(operation, in, database);
            case DELETE, DELETE_CONTAINER -> database.delete(Fields.readPath(in), zxid);
            case SET_DATA, RECONFIG -> {
                Znode node = database.present(Fields.readPath(in));
                Slice data = in.readNullableSlice();
                int version = in.readInt();
                if (node != null) {
                    node.setData(data, version, zxid, time);
                }
            }
            case SET_ACL -> {
                Znode node = database.present(Fields.readPath(in));
                Acl acl = SnapshotReader.aclOf(in);
                int version = in.readInt();
                if (node != null) {
                    node.setAcl(acl, version);
                }
            }
            case MULTI -> multi(in, database);
            case CREATE_SESSION -> database.sessions().put(sessionId, in.readInt());
            case CLOSE_SESSION -> {
                if (in.hasRemaining() && !isAtDigest()) {
                    in.readItems(Math.max(0, in.readInt()), Fields::readPath)
                            .forEach(path -> database.delete(path, zxid));
                }
                database.closeSession(sessionId, zxid);
            }
            case CHECK -> {
                in.readSlice();
                in.readInt();
            }
            case ERROR -> in.readInt();
            default -> throw new MalformedException("its type, " + operation + ", is unknown");
        }
    }

    private void create(int operation, WireReader in, Database database) {
        NodePath path = Fields.readPath(in);
        Slice data = in.readNullableSlice();
        Acl acl = SnapshotReader.aclOf(in);
        boolean ephemeral = (operation == CREATE || operation == CREATE_2) && in.readBoolean();
        int parentEverCreated = in.hasRemaining() ? in.readInt() : -1;
        long owner = switch (operation) {
            case CREATE_CONTAINER -> Owners.CONTAINER;
            case CREATE_TTL -> Owners.ofTtl(in.readLong());
            default -> ephemeral ? sessionId : 0;
        };
        database.create(path, Znode.created(path.slice(), data, acl, owner, zxid, time), parentEverCreated, zxid);
    }

    /** A multi that failed is logged too, with ordinary items before the one that failed. */
    private void multi(WireReader in, Database database) {
        List<Item> items = in.readList(each -> new Item(each.readInt(), each.readSlice()));
        if (items.stream().noneMatch(item -> item.type() == ERROR)) {
            items.forEach(item -> apply(item.type(), new WireReader(item.body()), database));
        }
    }
}
