package io.paddock.itests.support;

import java.util.Arrays;
import java.util.stream.Stream;

/** The requests of ZooKeeper 3.9, and one that it does not know. */
public enum Opcode {
    CREATE(1),
    DELETE(2),
    EXISTS(3),
    GET_DATA(4),
    SET_DATA(5),
    GET_ACL(6),
    SET_ACL(7),
    GET_CHILDREN(8),
    SYNC(9),
    PING(11),
    GET_CHILDREN2(12),
    CHECK(13),
    MULTI(14),
    CREATE2(15),
    RECONFIG(16),
    CHECK_WATCHES(17),
    REMOVE_WATCHES(18),
    CREATE_CONTAINER(19),
    CREATE_TTL(21),
    MULTI_READ(22),
    AUTH(100),
    SET_WATCHES(101),
    SASL(102),
    GET_EPHEMERALS(103),
    GET_ALL_CHILDREN_NUMBER(104),
    SET_WATCHES2(105),
    ADD_WATCH(106),
    WHO_AM_I(107),
    CLOSE_SESSION(-11),
    UNKNOWN(77);

    public final int code;

    Opcode(int code) {
        this.code = code;
    }

    public static Opcode of(int code) {
        return Stream.of(values())
                .filter(opcode -> opcode.code == code)
                .findFirst()
                .orElse(UNKNOWN);
    }

    /** A request of this kind with these fields; see {@link Request}. */
    public Request with(Object... fields) {
        return new Request(this, Arrays.asList(fields), 0);
    }
}
