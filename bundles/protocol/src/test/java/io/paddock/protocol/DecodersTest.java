package io.paddock.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.wire.MalformedException;
import io.paddock.wire.WireReader;
import io.paddock.wire.WireWriter;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DecodersTest {
    @Test
    void everyOpcodeIsFoundByItsNumberAlone() {
        for (OpCode op : OpCode.values()) {
            assertThat(OpCode.of(op.number())).isEqualTo(op);
        }
        assertThat(OpCode.of(256 + OpCode.CREATE.number())).isEqualTo(OpCode.UNKNOWN);
    }

    @Test
    void randomBodiesAreEitherReadOrCalledMalformed() {
        var random = new Random(1);
        List<OpCode> ops = List.of(OpCode.values());
        int read = 0;
        for (int i = 0; i < 20_000; i++) {
            var body = new WireWriter();
            for (int fields = random.nextInt(10); fields > 0; fields--) {
                body.writeInt(random.nextInt(8) - 2);
            }
            OpCode op = ops.get(random.nextInt(ops.size()));
            try {
                if (op.isWrite()) {
                    WriteDecoder.decode(op, new WireReader(body.toArray()));
                    read++;
                } else if (op.readsTree()) {
                    ReadDecoder.decode(op, new WireReader(body.toArray()));
                    read++;
                }
            } catch (MalformedException expected) {
                assertThat(expected).message().isNotBlank();
            }
        }
        assertThat(read).isGreaterThan(1_000);
    }

    @ParameterizedTest
    @CsvSource({"false, 36", "true, 37"})
    void aHandshakeIsAnsweredInTheFormThatItCameIn(boolean readOnlyByte, int replyLength) {
        var request = new WireWriter()
                .writeInt(0)
                .writeLong(0)
                .writeInt(1000)
                .writeLong(0)
                .writeBytes(null);
        if (readOnlyByte) {
            request.writeBoolean(true);
        }
        var reply = new WireWriter();
        Handshake.read(new WireReader(request.toArray())).writeExpired(reply);
        assertThat(new WireReader(reply.toArray()).readBytes())
                .hasSize(replyLength)
                .containsOnly(0, 16);
    }
}
