package io.paddock.tree;

import io.paddock.api.ErrorCode;
import io.paddock.internal.admin.SessionEnd;
import io.paddock.protocol.Fields;
import io.paddock.protocol.NodePath;
import io.paddock.wire.MalformedException;
import io.paddock.wire.WireReader;
import io.paddock.wire.WireWriter;
import java.util.List;

/** Transactions as the log and the peers carry them. The numbers here are part of the storage format. */
public final class TxnCodec {
    private static final int OPENED = 1;
    private static final int RESUMED = 2;
    private static final int NOT_RESUMED = 3;
    private static final int CLOSED = 4;
    private static final int WRITE = 5;
    private static final int FAILED = 6;
    private static final int MULTI_FAILED = 7;

    private static final int CREATE = 1;
    private static final int DELETE = 2;
    private static final int SET_DATA = 3;
    private static final int SET_ACL = 4;
    private static final int CHECK = 5;

    private static final List<SessionEnd> ENDINGS =
            List.of(SessionEnd.CLOSED, SessionEnd.EXPIRED, SessionEnd.ABANDONED, SessionEnd.KILLED);

    private TxnCodec() {}

    public static void write(WireWriter out, Txn txn) {
        out.writeLong(txn.sessionId());
        if (txn instanceof Txn.Write write) {
            out.writeByte(WRITE).writeInt(write.changes().size());
            for (Change change : write.changes()) {
                writeChange(out, change);
            }
        } else if (txn instanceof Txn.Failed failed) {
            out.writeByte(FAILED).writeInt(failed.code().number());
        } else if (txn instanceof Txn.MultiFailed failed) {
            out.writeByte(MULTI_FAILED)
                    .writeInt(failed.code().number())
                    .writeInt(failed.index())
                    .writeInt(failed.size());
        } else if (txn instanceof Txn.Opened opened) {
            opened.attachment().writeTo(out.writeByte(OPENED).writeBytes(opened.password()));
        } else if (txn instanceof Txn.Resumed resumed) {
            resumed.attachment().writeTo(out.writeByte(RESUMED));
        } else if (txn instanceof Txn.NotResumed refusal) {
            out.writeByte(NOT_RESUMED).writeLong(refusal.token());
        } else if (txn instanceof Txn.Closed closed) {
            out.writeByte(CLOSED).writeByte(ENDINGS.indexOf(closed.why()));
        } else {
            throw new AssertionError(txn);
        }
    }

    public static Txn read(WireReader in) {
        long session = in.readLong();
        int type = in.readByte();
        return switch (type) {
            case WRITE -> new Txn.Write(session, in.readList(TxnCodec::readChange));
            case FAILED -> new Txn.Failed(session, ErrorCode.of(in.readInt()));
            case MULTI_FAILED -> new Txn.MultiFailed(session, ErrorCode.of(in.readInt()), in.readInt(), in.readInt());
            case OPENED -> new Txn.Opened(session, in.readBytes(), Attachment.read(in));
            case RESUMED -> new Txn.Resumed(session, Attachment.read(in));
            case NOT_RESUMED -> new Txn.NotResumed(in.readLong());
            case CLOSED -> new Txn.Closed(session, in.readChoice(ENDINGS));
            default -> throw new MalformedException("unknown transaction type " + type);
        };
    }

    private static void writeChange(WireWriter out, Change change) {
        out.writeSlice(change.path().slice());
        if (change instanceof Change.SetData set) {
            out.writeByte(SET_DATA).writeSlice(set.data()).writeInt(set.version());
        } else if (change instanceof Change.Create create) {
            create.acl().writeTo(out.writeByte(CREATE).writeSlice(create.data()));
            out.writeByte(Content.KINDS.indexOf(create.kind()))
                    .writeLong(create.life())
                    .writeBoolean(create.wantsStat());
        } else if (change instanceof Change.Delete) {
            out.writeByte(DELETE);
        } else if (change instanceof Change.SetAcl set) {
            set.acl().writeTo(out.writeByte(SET_ACL));
            out.writeInt(set.version());
        } else if (change instanceof Change.Check) {
            out.writeByte(CHECK);
        } else {
            throw new AssertionError(change);
        }
    }

    private static Change readChange(WireReader in) {
        NodePath path = Fields.readPath(in);
        int type = in.readByte();
        return switch (type) {
            case SET_DATA -> new Change.SetData(path, in.readNullableSlice(), in.readInt());
            case CREATE ->
                new Change.Create(
                        path,
                        in.readNullableSlice(),
                        Acl.read(in),
                        in.readChoice(Content.KINDS),
                        in.readLong(),
                        in.readBoolean());
            case DELETE -> new Change.Delete(path);
            case SET_ACL -> new Change.SetAcl(path, Acl.read(in), in.readInt());
            case CHECK -> new Change.Check(path);
            default -> throw new MalformedException("unknown change type " + type);
        };
    }
}
