package io.paddock.server.feed;

import io.paddock.api.Stat;
import io.paddock.internal.admin.SessionEnd;
import io.paddock.protocol.Fields;
import io.paddock.protocol.NodePath;
import io.paddock.protocol.OpCode;
import io.paddock.tree.Attachment;
import io.paddock.wire.MalformedException;
import io.paddock.wire.Slice;
import io.paddock.wire.WireReader;
import io.paddock.wire.WireWriter;
import java.util.List;

/** What a server asks of the leader. An array given to the replica holds any number of these. */
public sealed interface Submission {
    byte OPEN = 1;
    byte RESUME = 2;
    byte WRITES = 3;
    byte END = 4;
    byte REAP = 5;

    void writeTo(WireWriter out);

    static byte[] encode(List<? extends Submission> submissions) {
        var out = new WireWriter();
        submissions.forEach(submission -> submission.writeTo(out));
        return out.toArray();
    }

    static Submission read(WireReader in) {
        byte type = in.readByte();
        return switch (type) {
            case WRITES ->
                new Writes(in.readLong(), in.readLong(), in.readLong(), in.readSlice(), in.readList(Write::read));
            case OPEN -> new Open(in.readBytes(), Attachment.read(in));
            case RESUME -> new Resume(in.readLong(), in.readBytes(), Attachment.read(in));
            case END -> new End(in.readLong(), in.readLong(), in.readChoice(End.REASONS));
            case REAP -> new Reap(Fields.readPath(in), in.readLong(), in.readLong(), in.readLong(), in.readInt());
            default -> throw new MalformedException("unknown submission type " + type);
        };
    }

    record Open(byte[] password, Attachment attachment) implements Submission {
        @Override
        public void writeTo(WireWriter out) {
            attachment.writeTo(out.writeByte(OPEN).writeBytes(password));
        }
    }

    record Resume(long sessionId, byte[] password, Attachment attachment) implements Submission {
        @Override
        public void writeTo(WireWriter out) {
            attachment.writeTo(out.writeByte(RESUME).writeLong(sessionId).writeBytes(password));
        }
    }

    /** Consecutive writes of one connection, which numbers them from 1. */
    record Writes(long sessionId, long generation, long firstNumber, Slice identities, List<Write> writes)
            implements Submission {
        @Override
        public void writeTo(WireWriter out) {
            out.writeByte(WRITES)
                    .writeLong(sessionId)
                    .writeLong(generation)
                    .writeLong(firstNumber)
                    .writeSlice(identities)
                    .writeList(
                            writes,
                            (to, write) -> to.writeInt(write.op().number()).writeSlice(write.body()));
        }
    }

    /** A write in the bytes that the client sent: only the leader decodes it. */
    record Write(OpCode op, Slice body) {
        static Write read(WireReader in) {
            return new Write(OpCode.of(in.readInt()), in.readSlice());
        }
    }

    /** Ends a session, unless it has been resumed since {@code generation}. */
    record End(long sessionId, long generation, SessionEnd why) implements Submission {
        private static final List<SessionEnd> REASONS = List.of(SessionEnd.values());

        @Override
        public void writeTo(WireWriter out) {
            out.writeByte(END).writeLong(sessionId).writeLong(generation).writeByte(REASONS.indexOf(why));
        }
    }

    /** Deletes a node, unless it has changed in any way since a reaper looked. */
    record Reap(NodePath path, long czxid, long mzxid, long pzxid, int aclVersion) implements Submission {
        public static Reap of(NodePath path, Stat seen) {
            return new Reap(path, seen.czxid(), seen.mzxid(), seen.pzxid(), seen.aversion());
        }

        @Override
        public void writeTo(WireWriter out) {
            out.writeByte(REAP)
                    .writeSlice(path.slice())
                    .writeLong(czxid)
                    .writeLong(mzxid)
                    .writeLong(pzxid)
                    .writeInt(aclVersion);
        }
    }
}
