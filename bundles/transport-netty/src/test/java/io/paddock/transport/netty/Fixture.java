package io.paddock.transport.netty;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;

/** A transport on loopback over a {@link FakeService}, and plain sockets to talk to it. */
@Timeout(60)
abstract class Fixture {
    static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    static final String HOST = LOOPBACK.getHostAddress();
    static final int MAX_FRAME = 1_048_575;

    static final Duration PATIENCE = Duration.ofMinutes(1);

    final FakeService service = new FakeService();
    final BlockingQueue<String> halts = new LinkedBlockingQueue<>();
    private final Sockets sockets;
    private final List<Socket> opened = new ArrayList<>();
    Transport transport;

    Fixture(Sockets sockets) {
        this.sockets = sockets;
    }

    /** The transports that this machine has. */
    static Stream<Sockets> available() {
        return Stream.of(Sockets.best(), Sockets.NIO).distinct();
    }

    @AfterEach
    void stop() throws IOException {
        closeClients();
        transport.close();
        assertThat(service.violations).isEmpty();
    }

    void closeClients() throws IOException {
        for (Socket socket : opened) {
            socket.close();
        }
    }

    static TransportSettings onPort(int port) {
        return new TransportSettings(port, HOST, -1, 0, 0, MAX_FRAME, PATIENCE);
    }

    void create(TransportSettings settings) {
        transport =
                new Transport(service, (reason, cause) -> halts.add(reason), settings, sockets, new ThreadCount(2, 2));
    }

    void start(TransportSettings settings) {
        create(settings);
        transport.start();
    }

    /** Starts on a port that the system picks. */
    void start() {
        start(onPort(-1));
        service.memberListener.accept(Optional.of(new InetSocketAddress(LOOPBACK, 0)));
        await(() -> transport.address().isPresent());
    }

    int port() {
        return transport.address().orElseThrow().getPort();
    }

    Socket connect() throws IOException {
        var socket = new Socket(LOOPBACK, port());
        socket.setSoTimeout(30_000);
        socket.setTcpNoDelay(true);
        opened.add(socket);
        return socket;
    }

    boolean answersAWord() {
        try (Socket socket = connect()) {
            socket.getOutputStream().write(new byte[] {'r', 'u', 'o', 'k'});
            return socket.getInputStream().readAllBytes().length > 0;
        } catch (IOException refused) {
            return false;
        }
    }

    static ServerSocket takeAPort() throws IOException {
        return new ServerSocket(0, 1, LOOPBACK);
    }

    static void send(Socket socket, byte[] body) throws IOException {
        socket.getOutputStream().write(FakeService.framed(body));
    }

    static byte[] receive(Socket socket) throws IOException {
        var input = new DataInputStream(socket.getInputStream());
        return input.readNBytes(input.readInt());
    }

    static void assertEchoes(Socket socket) throws IOException {
        send(socket, new byte[] {1, 2, 3});
        assertThat(receive(socket)).containsExactly(1, 2, 3);
    }

    static void assertEnds(Socket socket) throws IOException {
        assertThat(socket.getInputStream().read()).isEqualTo(-1);
    }

    static void await(BooleanSupplier condition) {
        long end = System.nanoTime() + SECONDS.toNanos(30);
        while (!condition.getAsBoolean()) {
            assertThat(end - System.nanoTime()).as("time left to wait").isPositive();
            LockSupport.parkNanos(1_000_000);
        }
    }
}
