package io.paddock.benchmark.wire;

import static io.paddock.benchmark.wire.WrongReplyException.expect;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.paddock.wire.Slice;
import io.paddock.wire.WireReader;
import io.paddock.wire.WireWriter;
import java.util.Arrays;
import java.util.function.IntConsumer;

/** Requests, from the opcode on, and the parts of replies. */
public final class Ops {
    public static final int SET_DATA = 5;
    public static final int NODE_DELETED = 2;
    public static final int DATA_CHANGED = 3;

    static final int CREATE = 1;
    private static final int DELETE = 2;
    private static final int SET_ACL = 7;
    private static final int AUTH = 100;

    private static final int GET_DATA = 4;
    private static final int ADD_WATCH = 106;
    private static final int GET_CHILDREN = 8;
    private static final int MULTI = 14;
    private static final int GET_ALL_CHILDREN_NUMBER = 104;
    private static final int CLOSE_SESSION = -11;
    private static final int ANY_VERSION = -1;
    private static final int PERSISTENT = 0;
    private static final int EPHEMERAL = 1;
    private static final int SEQUENTIAL = 2;
    private static final int RECURSIVE = 1;
    private static final int CONNECTED = 3;
    private static final int ALL_PERMISSIONS = 31;
    private static final byte[] OPEN_ACL = new WireWriter()
            .writeInt(1)
            .writeInt(ALL_PERMISSIONS)
            .writeString("world")
            .writeString("anyone")
            .toArray();

    private Ops() {}

    public static byte[] path(String text) {
        return text.getBytes(UTF_8);
    }

    /** Creates a node with the value of version 0. */
    public static void create(WireWriter out, byte[] path, Value value) {
        createBody(out.writeInt(CREATE), path, value);
    }

    public static void createEphemeral(WireWriter out, byte[] path, Value value) {
        createBody(out.writeInt(CREATE), path, value, EPHEMERAL);
    }

    public static void createSequential(WireWriter out, byte[] prefix, Value value) {
        createBody(out.writeInt(CREATE), prefix, value, SEQUENTIAL);
    }

    static void createBody(WireWriter out, byte[] path, Value value) {
        createBody(out, path, value, PERSISTENT);
    }

    private static void createBody(WireWriter out, byte[] path, Value value, int mode) {
        value.write(out.writeBytes(path), 0);
        out.writeRaw(OPEN_ACL, 0, OPEN_ACL.length).writeInt(mode);
    }

    public static void checkCreated(WireReader in, byte[] path) {
        if (!matches(in.readSlice(), path)) {
            throw new WrongReplyException("A create of " + new String(path, UTF_8) + " answered with another path");
        }
    }

    public static void delete(WireWriter out, byte[] path) {
        out.writeInt(DELETE).writeBytes(path).writeInt(ANY_VERSION);
    }

    /** Sets the value that belongs to {@code version}, whatever the node's version is. */
    public static void setData(WireWriter out, byte[] path, Value value, int version) {
        setDataBody(out.writeInt(SET_DATA), path, value, version);
    }

    public static void setDataBody(WireWriter out, byte[] path, Value value, int version) {
        value.write(out.writeBytes(path), version);
        out.writeInt(ANY_VERSION);
    }

    /** A multi of {@code count} operations of one type. {@code body} writes each, by its index. */
    static void multi(WireWriter out, int type, int count, IntConsumer body) {
        out.writeInt(MULTI);
        for (int i = 0; i < count; i++) {
            out.writeInt(type).writeBoolean(false).writeInt(-1);
            body.accept(i);
        }
        out.writeInt(-1).writeBoolean(true).writeInt(-1);
    }

    /** The reply to a {@link #multi}. {@code result} reads each, by its index. */
    static void checkMulti(WireReader in, int type, int count, IntConsumer result) {
        for (int i = 0; i < count; i++) {
            checkMultiHeader(in, type, 0);
            result.accept(i);
        }
        checkMultiHeader(in, -1, -1);
    }

    private static void checkMultiHeader(WireReader in, int type, int error) {
        expect("result type", type, in.readInt());
        in.readBoolean();
        expect("result code", error, in.readInt());
    }

    public static void getData(WireWriter out, byte[] path, boolean watch) {
        out.writeInt(GET_DATA).writeBytes(path).writeBoolean(watch);
    }

    public static void checkData(WireReader in, Value value, int version) {
        value.check(in, version);
        expect("version", version, readVersion(in, value));
    }

    public static void getChildren(WireWriter out, byte[] path) {
        out.writeInt(GET_CHILDREN).writeBytes(path).writeBoolean(false);
    }

    /** Its reply holds an error code, which must be 0. */
    public static void watchRecursively(WireWriter out, byte[] path) {
        out.writeInt(ADD_WATCH).writeBytes(path).writeInt(RECURSIVE);
    }

    /** Reads a notification, which must be of {@code type}, and returns its path. */
    public static Slice readEvent(WireReader in, int type) {
        expect("event type", type, in.readInt());
        expect("session state", CONNECTED, in.readInt());
        return in.readSlice();
    }

    public static void checkEvent(WireReader in, int type, byte[] path) {
        if (!matches(readEvent(in, type), path)) {
            throw new WrongReplyException("A notification does not name " + new String(path, UTF_8));
        }
    }

    public static void countDescendants(WireWriter out, byte[] path) {
        out.writeInt(GET_ALL_CHILDREN_NUMBER).writeBytes(path);
    }

    public static void logIn(WireWriter out, String userAndPassword) {
        out.writeInt(AUTH).writeInt(0).writeString("digest").writeString(userAndPassword);
    }

    /** Leaves the node to the session's own logins. */
    static void guard(WireWriter out, byte[] path) {
        out.writeInt(SET_ACL).writeBytes(path);
        out.writeInt(1)
                .writeInt(ALL_PERMISSIONS)
                .writeString("auth")
                .writeString("")
                .writeInt(ANY_VERSION);
    }

    public static void closeSession(WireWriter out) {
        out.writeInt(CLOSE_SESSION);
    }

    /** Reads the Stat of a node that holds {@code value}, and returns its version. */
    public static int readVersion(WireReader in, Value value) {
        in.readRaw(4 * Long.BYTES);
        int version = in.readInt();
        in.readRaw(2 * Integer.BYTES + Long.BYTES);
        expect("data length", value.size(), in.readInt());
        in.readRaw(Integer.BYTES + Long.BYTES);
        return version;
    }

    public static boolean matches(Slice slice, byte[] bytes) {
        return Arrays.equals(slice.array(), slice.offset(), slice.offset() + slice.length(), bytes, 0, bytes.length);
    }
}
