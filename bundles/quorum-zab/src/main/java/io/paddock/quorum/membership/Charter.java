package io.paddock.quorum.membership;

import io.paddock.wire.MalformedException;
import io.paddock.wire.WireReader;
import io.paddock.wire.WireWriter;

/**
 * A membership as the log records it.
 *
 * @param zxid the transaction that made it
 * @param voting whose quorums count
 * @param published what clients are told. It is ahead of {@code voting} while new servers that its quorum needs catch up
 */
public record Charter(long zxid, Membership voting, Membership published) {
    private static final byte FORMAT = 1;

    public static Charter decode(byte[] record) {
        var in = new WireReader(record);
        byte format = in.readByte();
        if (format != FORMAT) {
            throw new MalformedException("a membership in format " + format + ", which this version cannot read");
        }
        return new Charter(in.readLong(), Membership.parse(in.readString()), Membership.parse(in.readString()));
    }

    public byte[] encode() {
        return new WireWriter()
                .writeByte(FORMAT)
                .writeLong(zxid)
                .writeString(voting.toString())
                .writeString(published.toString())
                .toArray();
    }

    public boolean awaitsJoiners() {
        return !voting.equals(published);
    }
}
