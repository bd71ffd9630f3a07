package io.paddock.benchmark.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.paddock.wire.WireWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class DriverTest {
    private final List<Integer> checked = new ArrayList<>();

    @Test
    void everyReplyIsChecked() throws Exception {
        exchangeTwo(1, 2, 0);
        assertThat(checked).containsExactly(0, 1);
    }

    @Test
    void aReplyOutOfOrderFailsTheRun() {
        assertThatThrownBy(() -> exchangeTwo(2, 1, 0)).hasMessage("Expected xid 1, but got 2");
    }

    @Test
    void anErrorFailsTheRun() {
        assertThatThrownBy(() -> exchangeTwo(1, 2, -101)).hasMessage("Expected error code 0, but got -101");
    }

    /** Plays a server that grants a session, then sends two replies. */
    private void exchangeTwo(int firstXid, int secondXid, int error) throws Exception {
        var canned = new WireWriter()
                .writeInt(36)
                .writeInt(0)
                .writeInt(30_000)
                .writeLong(1)
                .writeBytes(new byte[16]);
        canned.writeInt(16).writeInt(firstXid).writeLong(1).writeInt(0);
        canned.writeInt(16).writeInt(secondXid).writeLong(2).writeInt(error);
        try (var listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                var driver = new Driver()) {
            var server = new Thread(() -> {
                try (Socket socket = listener.accept()) {
                    socket.getOutputStream().write(canned.toArray());
                    socket.getInputStream().readAllBytes();
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
            server.start();
            List<Session> sessions = driver.open(List.of((InetSocketAddress) listener.getLocalSocketAddress()), 1);
            sessions.get(0).follow(new Script((n, out) -> Ops.closeSession(out), (n, in) -> checked.add(n)));
            driver.exchange(sessions, 2, 2);
        }
    }
}
