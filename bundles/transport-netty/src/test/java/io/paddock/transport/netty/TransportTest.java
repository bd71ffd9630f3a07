package io.paddock.transport.netty;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.UnixOperatingSystemMXBean;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

@ParameterizedClass
@MethodSource("available")
class TransportTest extends Fixture {
    TransportTest(Sockets sockets) {
        super(sockets);
    }

    @Test
    void plainTextEndsWithItsPortAndLaterEditsSpareTlsHandshakes() throws IOException {
        start();
        Socket plain = connect();
        assertEchoes(plain);
        try (var free = takeAPort()) {
            transport.secure(new SecureSettings(free.getLocalPort(), HOST, false));
        }
        service.memberListener.accept(Optional.empty());
        assertEnds(plain);

        Socket greeting = connect();
        // Once each thread has turned a later client away, that one has been accepted.
        assertThat(answersAWord()).isFalse();
        assertThat(answersAWord()).isFalse();
        transport.configure(onPort(-1));
        greeting.setSoTimeout(100);
        assertThatThrownBy(greeting.getInputStream()::read).isInstanceOf(SocketTimeoutException.class);
    }

    @Test
    void aTakenPortHalts() throws Exception {
        try (ServerSocket taken = takeAPort()) {
            start(onPort(taken.getLocalPort()));
            assertThat(halts.take()).contains(HOST + ":" + taken.getLocalPort(), "in use", "clientPort");
        }
    }

    @Test
    void havingNoPortHaltsOnceTheMembershipIsKnown() throws Exception {
        start(onPort(-1));
        assertThat(halts).isEmpty();
        service.memberListener.accept(Optional.empty());
        assertThat(halts.take()).contains("no port for clients");
    }

    @Test
    void thePortNeverOpensWiderThanTheMembersOwnLineSays() throws Exception {
        try (ServerSocket taken = takeAPort()) {
            create(new TransportSettings(taken.getLocalPort(), "", -1, 0, 0, MAX_FRAME, PATIENCE));
            transport.awaitMemberAddress();
            transport.start();
            assertThat(halts).isEmpty();
            service.memberListener.accept(Optional.of(InetSocketAddress.createUnresolved(HOST, taken.getLocalPort())));
            assertThat(halts.take()).contains(HOST + ":" + taken.getLocalPort(), "in use");
        }
    }

    @Test
    void theServerHearsOfThePortOnlyWhileItIsBound() throws Exception {
        start(onPort(-1));
        assertThat(service.openPorts).hasValue(0);
        await(() -> {
            transport.configure(onPort(freePort()));
            return transport.address().isPresent();
        });
        assertThat(service.openPorts).hasValue(1);
        transport.close();
        assertThat(service.openPorts).hasValue(0);
    }

    @Test
    void thePortMovesAndConnectionsStay() throws Exception {
        start();
        int first = port();
        Socket socket = connect();
        assertEchoes(socket);
        // The second free port may be taken before the move, which then leaves the first in use.
        await(() -> {
            transport.configure(onPort(freePort()));
            return port() != first;
        });
        assertEchoes(socket);
        assertEchoes(connect());
    }

    @Test
    void aFailedMoveKeepsTheOldPort() throws Exception {
        start();
        int first = port();
        try (ServerSocket taken = takeAPort()) {
            transport.configure(onPort(taken.getLocalPort()));
        }
        assertThat(port()).isEqualTo(first);
        assertEchoes(connect());
        assertThat(halts).isEmpty();
    }

    @Test
    void theSamePortCanBeBoundAfresh() throws Exception {
        start();
        int first = port();
        Socket socket = connect();
        assertEchoes(socket);
        for (int backlog = 10; backlog < 200; backlog++) {
            transport.configure(new TransportSettings(first, HOST, backlog, 0, 0, MAX_FRAME, PATIENCE));
        }
        assertThat(halts).isEmpty();
        assertThat(port()).isEqualTo(first);
        assertEchoes(socket);
        assertEchoes(connect());
    }

    @ParameterizedTest
    @CsvSource({"2,0", "0,2"})
    void connectionsOverALimitAreRefusedUntilOneLeaves(int perAddress, int total) throws Exception {
        start();
        transport.configure(new TransportSettings(-1, HOST, -1, perAddress, total, MAX_FRAME, PATIENCE));
        Socket first = connect();
        assertEchoes(first);
        assertEchoes(connect());
        assertEnds(connect());
        first.close();
        await(this::answersAWord);
    }

    @Test
    void theFrameLimitChangesOnOpenConnections() throws Exception {
        start();
        Socket socket = connect();
        assertEchoes(socket);
        transport.configure(new TransportSettings(-1, HOST, -1, 0, 0, 2, PATIENCE));
        send(socket, new byte[3]);
        assertEnds(socket);
    }

    @Test
    void lanesTickUntilCloseWhichEndsEveryConnection() throws Exception {
        start();
        assertThat(service.openLanes).hasValue(1);
        service.ticks.acquire(4);
        Socket socket = connect();
        assertEchoes(socket);
        assertEchoes(connect());
        assertThat(service.openLanes).hasValue(2);
        transport.close();
        assertEnds(socket);
        assertThat(service.openLanes).hasValue(0);
        FakeService.Client client = service.clients.take();
        client.closed.get();
        client.loop.execute(() -> service.violations.add("ran after the stop"));
    }

    @Test
    void closeLeaksNoThreadOrDescriptor() throws Exception {
        serveAndClose();
        long descriptors = openDescriptors();
        for (int i = 0; i < 10; i++) {
            serveAndClose();
        }
        assertThat(openDescriptors()).isLessThan(descriptors + 10);
        await(() -> Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getName().startsWith("paddock-client")));
    }

    private void serveAndClose() throws IOException {
        start();
        assertEchoes(connect());
        transport.close();
        closeClients();
    }

    private static long openDescriptors() {
        return ((UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getOpenFileDescriptorCount();
    }

    private static int freePort() {
        try (ServerSocket socket = takeAPort()) {
            return socket.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
