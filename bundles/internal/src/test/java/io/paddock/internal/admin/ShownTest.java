package io.paddock.internal.admin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetSocketAddress;
import org.junit.jupiter.api.Test;

class ShownTest {
    @Test
    void anAddressKeepsItsPortApart() {
        assertThat(Shown.address(InetSocketAddress.createUnresolved("127.0.0.1", 7)))
                .isEqualTo("127.0.0.1:7");
        assertThat(Shown.address(InetSocketAddress.createUnresolved("::1", 7))).isEqualTo("[::1]:7");
        assertThat(Shown.address(InetSocketAddress.createUnresolved("::1", 0))).isEqualTo("in-process");
    }

    @Test
    void onlyUtf8IsText() {
        assertThat(Shown.utf8("é".getBytes(UTF_8))).isEqualTo("é");
        assertThat(Shown.utf8(new byte[] {(byte) 0xE9})).isNull();
    }
}
