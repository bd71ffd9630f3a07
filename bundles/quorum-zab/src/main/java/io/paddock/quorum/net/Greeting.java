package io.paddock.quorum.net;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.List;
import java.util.UUID;

/**
 * The first thing that each end of a connection says. It has one fixed size, so a stranger cannot make a member allocate.
 *
 * @param nonce from the lower id, a challenge; from the higher, its echo
 */
record Greeting(int version, Word word, long from, long to, UUID nonce) {
    static final int VERSION = 1;
    static final int SIZE = 45;
    static final UUID NO_NONCE = new UUID(0, 0);

    /** Negative, so that a ZooKeeper server that is dialled by mistake does not take it for a server id. */
    static final long MAGIC = 0x8950_6164_646F_636BL;

    /** What is said. Its place here is its number on the wire. */
    enum Word {
        HELLO,
        WELCOME,
        CALLING_BACK,
        NOT_A_MEMBER,
        WRONG_SERVER,
        DUPLICATE_ID,
        WRONG_VERSION,
        /** A hello from a server whose ensemble is founded. */
        MEMBER_HELLO
    }

    Greeting(Word word, long from, long to, UUID nonce) {
        this(VERSION, word, from, to, nonce);
    }

    static Greeting read(ByteBuf in) {
        in.skipBytes(Long.BYTES);
        int version = in.readInt();
        int word = in.readUnsignedByte();
        return new Greeting(
                version,
                word < Word.values().length ? Word.values()[word] : Word.WRONG_VERSION,
                in.readLong(),
                in.readLong(),
                new UUID(in.readLong(), in.readLong()));
    }

    ByteBuf encode() {
        return Unpooled.buffer(SIZE)
                .writeLong(MAGIC)
                .writeInt(version)
                .writeByte(List.of(Word.values()).indexOf(word))
                .writeLong(from)
                .writeLong(to)
                .writeLong(nonce.getMostSignificantBits())
                .writeLong(nonce.getLeastSignificantBits());
    }
}
