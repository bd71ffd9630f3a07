package io.paddock.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WireTest {
    @Test
    void fieldsComeBackAsWritten() {
        var out = new WireWriter(1)
                .writeInt(-2)
                .writeLong(Long.MIN_VALUE)
                .writeBoolean(true)
                .writeString("pré")
                .writeString(null)
                .writeList(List.of("a", "b"), WireWriter::writeString);
        var in = new WireReader(out.toArray());
        assertThat(in.readInt()).isEqualTo(-2);
        assertThat(in.readLong()).isEqualTo(Long.MIN_VALUE);
        assertThat(in.readBoolean()).isTrue();
        assertThat(in.readString()).isEqualTo("pré");
        assertThat(in.readNullableString()).isNull();
        assertThat(in.readList(WireReader::readString)).containsExactly("a", "b");
        assertThat(in.hasRemaining()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(ints = {Integer.MAX_VALUE, 5, -2, Integer.MIN_VALUE})
    void aLengthThatTheBytesDoNotBearOutIsRefused(int claimed) {
        byte[] bytes = new WireWriter().writeInt(claimed).writeInt(0).toArray();
        assertThatThrownBy(() -> new WireReader(bytes).readNullableBytes()).isInstanceOf(MalformedException.class);
        assertThatThrownBy(() -> new WireReader(bytes).readList(WireReader::readByte))
                .isInstanceOf(MalformedException.class);
    }

    @Test
    void aWriterKeepsALargeArrayOnlyWhileItsMessagesAreLarge() {
        var out = new WireWriter().writeBytes(new byte[3 << 20]);
        byte[] large = out.array();
        assertThat(out.clear().writeInt(1).array() == large).isTrue();
        assertThat(out.clear().array().length).isLessThan(1_000);
    }

    @Test
    void aReaderSkipsOnlyWhatIsWhollyThere() {
        var in = new WireReader(new byte[] {1, 2, 3}, 0, 2);
        assertThat(in.skip(new byte[] {1, 2, 3})).isFalse();
        assertThat(in.skip(new byte[] {2})).isFalse();
        assertThat(in.skip(new byte[] {1})).isTrue();
        assertThat(in.readByte()).isEqualTo((byte) 2);
    }

    @Test
    void aReaderStopsAtTheEndOfItsSlice() {
        assertThatThrownBy(() -> new WireReader(new byte[16], 2, 3).readInt()).isInstanceOf(MalformedException.class);
    }
}
