package io.paddock.itests.differential;

import io.paddock.itests.support.Opcode;
import io.paddock.itests.support.RawClient.Reply;
import io.paddock.itests.support.Request;
import io.paddock.wire.MalformedException;
import io.paddock.wire.WireReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/** Reads the body of a reply into values that can be compared. */
final class Bodies {
    /** Its zxids, times and owner mean something only within one run. */
    record NodeStat(
            long czxid,
            long mzxid,
            long ctime,
            long mtime,
            int version,
            int cversion,
            int aversion,
            long owner,
            int dataLength,
            int children,
            long pzxid) {}

    private Bodies() {}

    static List<Object> ofEvent(Reply event) {
        WireReader in = event.reader();
        return withSurplus(in, values("type " + in.readInt(), "state " + in.readInt(), in.readNullableString()));
    }

    static List<Object> ofReply(Opcode opcode, Reply reply) {
        WireReader in = reply.reader();
        if (reply.error() != 0 && Differences.mayTrailAnError(opcode)) {
            return values();
        }
        try {
            return withSurplus(in, reply.error() == 0 ? read(opcode, in) : values());
        } catch (MalformedException e) {
            return values("unreadable", HexFormat.of().formatHex(reply.body()));
        }
    }

    private static List<Object> read(Opcode opcode, WireReader in) {
        return switch (opcode) {
            case CREATE, SYNC -> values(in.readNullableString());
            case CREATE2, CREATE_CONTAINER, CREATE_TTL -> values(in.readString(), stat(in));
            case EXISTS, SET_DATA, SET_ACL -> values(stat(in));
            case GET_DATA, RECONFIG -> values(data(in), stat(in));
            case GET_ACL -> values(acl(in), stat(in));
            case GET_CHILDREN, GET_EPHEMERALS -> values(sorted(in.readList(WireReader::readString)));
            case GET_CHILDREN2 -> values(sorted(in.readList(WireReader::readString)), stat(in));
            case GET_ALL_CHILDREN_NUMBER, ADD_WATCH -> values(in.readInt());
            case WHO_AM_I ->
                values(sorted(in.readList(identity -> identity.readString() + ":" + identity.readString())));
            case SASL -> values(data(in));
            case MULTI, MULTI_READ -> items(in);
            default -> values();
        };
    }

    private static List<Object> items(WireReader in) {
        List<Object> values = values();
        while (true) {
            int type = in.readInt();
            boolean done = in.readBoolean();
            values.add("| type " + type + " error " + in.readInt());
            if (done) {
                return values;
            }
            values.addAll(type == -1 ? values(in.readInt()) : read(Opcode.of(type), in));
        }
    }

    private static List<String> acl(WireReader in) {
        List<Request.Acl> entries =
                in.readList(entry -> new Request.Acl(entry.readInt(), entry.readString(), entry.readString()));
        List<String> texts = entries.stream().map(Request.Acl::toString).toList();
        return Differences.mayBeInAnyOrder(entries) ? sorted(texts) : texts;
    }

    private static NodeStat stat(WireReader in) {
        return new NodeStat(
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

    private static String data(WireReader in) {
        byte[] data = in.readNullableBytes();
        return data == null ? "null" : data.length + " bytes #" + Integer.toHexString(Arrays.hashCode(data));
    }

    private static List<String> sorted(List<String> names) {
        return names.stream().sorted().toList();
    }

    private static List<Object> withSurplus(WireReader in, List<Object> values) {
        if (in.hasRemaining()) {
            values.add(in.remaining() + " surplus bytes");
        }
        return values;
    }

    private static List<Object> values(Object... values) {
        return new ArrayList<>(Arrays.asList(values));
    }
}
