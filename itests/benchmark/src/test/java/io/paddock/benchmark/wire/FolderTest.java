package io.paddock.benchmark.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.paddock.wire.WireReader;
import io.paddock.wire.WireWriter;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FolderTest {
    private final Folder folder = new Folder("/f", Value.SMALL);

    @Test
    void aWriteMustRaiseTheVersionByOne() {
        Script writes = folder.readsAndWrites(100);
        check(writes, stat(new WireWriter(), 1));
        assertThatThrownBy(() -> check(writes, stat(new WireWriter(), 1))).hasMessage("Expected version 2, but got 1");
    }

    @Test
    void aReadMustShowTheLastWrite() {
        check(folder.readsAndWrites(100), stat(new WireWriter(), 1));
        Script reads = folder.readsAndWrites(0);
        check(reads, data(1));
        assertThatThrownBy(() -> check(reads, data(0))).hasMessage("Expected the data of version 1, but got 0");
        WireWriter damaged = data(1);
        damaged.array()[50] ^= 1;
        assertThatThrownBy(() -> check(reads, damaged)).hasMessageContaining("not the data written");
    }

    @Test
    void aListingMustNameEveryChildInAnyOrder() {
        Script listings = folder.listings();
        check(listings, names(IntStream.range(0, 50)));
        check(listings, names(IntStream.range(0, 50).map(i -> 49 - i)));
        assertThatThrownBy(() -> check(listings, names(IntStream.range(1, 51))))
                .isInstanceOf(WrongReplyException.class);
    }

    @Test
    void aFailedMultiIsNoSuccessThoughItsHeaderSaysSo() {
        var failed =
                new WireWriter().writeInt(-1).writeBoolean(false).writeInt(-101).writeInt(-101);
        assertThatThrownBy(() -> check(folder.multis(), failed)).isInstanceOf(WrongReplyException.class);
    }

    @Test
    void aMixHasItsShareOfWrites() {
        Script mix = folder.readsAndWrites(10);
        long writes = IntStream.range(0, 100_000)
                .filter(n -> {
                    var request = new WireWriter();
                    mix.request().take(n, request);
                    return new WireReader(request.array()).readInt() == Ops.SET_DATA;
                })
                .count();
        assertThat(writes).isBetween(9_500L, 10_500L);
    }

    private static void check(Script script, WireWriter reply) {
        script.check().take(0, new WireReader(reply.toArray()));
    }

    private static WireWriter names(IntStream numbers) {
        return new WireWriter().writeList(numbers.mapToObj(i -> "node-" + i).toList(), WireWriter::writeString);
    }

    private static WireWriter data(int version) {
        var reply = new WireWriter();
        Value.SMALL.write(reply, version);
        return stat(reply, version);
    }

    private static WireWriter stat(WireWriter reply, int version) {
        reply.writeLong(1).writeLong(2).writeLong(3).writeLong(4);
        return reply.writeInt(version)
                .writeInt(0)
                .writeInt(0)
                .writeLong(0)
                .writeInt(100)
                .writeInt(0)
                .writeLong(1);
    }
}
