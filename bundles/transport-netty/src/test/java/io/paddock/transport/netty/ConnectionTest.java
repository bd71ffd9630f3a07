package io.paddock.transport.netty;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.internal.transport.Link;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@MethodSource("available")
class ConnectionTest extends Fixture {
    ConnectionTest(Sockets sockets) {
        super(sockets);
    }

    @Test
    void aFrameOfExactlyTheLimitIsServed() throws Exception {
        start();
        Socket socket = connect();
        var body = new byte[MAX_FRAME];
        new Random(1).nextBytes(body);
        send(socket, body);
        assertThat(receive(socket)).isEqualTo(body);
        assertThat(service.clients.take().link.peer().address()).isEqualTo(socket.getLocalSocketAddress());
    }

    @ParameterizedTest
    @ValueSource(ints = {MAX_FRAME + 1, -1, Integer.MAX_VALUE, Integer.MIN_VALUE})
    void aBadLengthClosesWithNoReply(int length) throws Exception {
        start();
        Socket socket = connect();
        assertEchoes(socket);
        socket.getOutputStream().write(ByteBuffer.allocate(4).putInt(length).array());
        assertEnds(socket);
        service.clients.take().closed.get();
    }

    @Test
    void aWordMayComeInPiecesWithANewline() throws Exception {
        start();
        Socket socket = connect();
        socket.getOutputStream().write("ru".getBytes(UTF_8));
        assertEchoes(connect());
        socket.getOutputStream().write("ok\n".getBytes(UTF_8));
        assertThat(socket.getInputStream().readAllBytes()).asString(UTF_8).isEqualTo("imok");
        assertThat(service.clients).hasSize(1);
    }

    @Test
    void aLongAnswerSurvivesAHalfClose() throws Exception {
        start();
        Socket socket = connect();
        socket.getOutputStream().write("dump\r\n".getBytes(UTF_8));
        socket.shutdownOutput();
        // Long enough for the socket to fill, so that the server must wait for room.
        Thread.sleep(300);
        assertThat(socket.getInputStream().readAllBytes().length).isEqualTo(8_000_000);
    }

    @Test
    void aWordWaitsForItsArgumentAndItsAnswerOutlivesAHalfClose() throws Exception {
        start();
        Socket socket = connect();
        socket.getOutputStream().write("stmk1234".getBytes(UTF_8));
        assertEchoes(connect());
        socket.getOutputStream().write("5678\n".getBytes(UTF_8));
        socket.shutdownOutput();
        assertThat(socket.getInputStream().readAllBytes()).asString(UTF_8).isEqualTo("got 12345678");
    }

    @Test
    void anUnknownWordGetsNoAnswer() throws Exception {
        start();
        Socket socket = connect();
        socket.getOutputStream().write("GET / HTTP/1.1\r\n".getBytes(UTF_8));
        assertEnds(socket);
        assertThat(service.clients).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2, 6})
    void aConnectionWithoutAWholeFirstFrameIsDropped(int bytesSent) throws Exception {
        start();
        transport.configure(new TransportSettings(-1, HOST, -1, 0, 0, MAX_FRAME, Duration.ofMillis(200)));
        Socket socket = connect();
        socket.getOutputStream().write(FakeService.framed(new byte[8]), 0, bytesSent);
        assertEnds(socket);
    }

    @Test
    void theLastReplySurvivesUnreadInput() throws Exception {
        service.onFrame = (link, frame) -> {
            FakeService.echo(link, frame);
            link.close();
        };
        start();
        Socket socket = connect();
        for (int i = 0; i < 20; i++) {
            send(socket, new byte[50_000]);
        }
        assertThat(receive(socket)).hasSize(50_000);
        assertEnds(socket);
        FakeService.Client client = service.clients.take();
        client.closed.get();
        assertThat(client.frames).hasSize(1);
    }

    @Test
    void abortDropsWhatWasNotFlushed() throws Exception {
        service.onFrame = (link, frame) -> {
            FakeService.echo(link, frame);
            link.write(new byte[100_000], 0, 100_000);
            link.write(frame, 0, frame.length);
            link.abort();
            link.flush();
        };
        start();
        Socket socket = connect();
        assertEchoes(socket);
        assertEnds(socket);
        service.clients.take().closed.get();
    }

    @Test
    void aPauseHoldsFramesAlreadyReadAndTheEndOfInput() throws Exception {
        service.onFrame = (link, frame) -> link.pause();
        start();
        Socket socket = connect();
        socket.getOutputStream().write(new byte[] {0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 1, 2});
        socket.shutdownOutput();
        FakeService.Client client = service.clients.take();
        for (int i = 0; i < 3; i++) {
            assertThat(client.frames.take()).containsExactly(i);
            client.run(link -> {});
            assertThat(client.frames).isEmpty();
            assertThat(client.closed).isNotDone();
            client.run(Link::resume);
        }
        client.closed.get();
    }

    @Test
    void readingGoesOnAfterAPause() throws Exception {
        service.onFrame = (link, frame) -> link.pause();
        start();
        Socket socket = connect();
        var sent = CompletableFuture.runAsync(() -> {
            try {
                for (int i = 0; i < 200; i++) {
                    send(socket, ByteBuffer.allocate(10_000).putInt(i).array());
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        FakeService.Client client = service.clients.take();
        for (int i = 0; i < 200; i++) {
            assertThat(ByteBuffer.wrap(client.frames.take()).getInt()).isEqualTo(i);
            client.run(Link::resume);
        }
        sent.get();
    }

    @Test
    void roomRunsOutWhileTheClientDoesNotReadAndThenReturns() throws Exception {
        start();
        Socket socket = connect();
        assertEchoes(socket);
        FakeService.Client client = service.clients.take();
        int written = client.call(ConnectionTest::fill);
        assertEchoes(connect());

        assertThat(socket.getInputStream().readNBytes(written).length).isEqualTo(written);
        client.drains.acquire();
        assertThat(client.<Boolean>call(Link::hasRoom)).isTrue();
    }

    @Test
    void unflushedBytesTakeRoomToo() throws Exception {
        start();
        assertEchoes(connect());
        int written = service.clients.take().call(link -> {
            int bytes = 0;
            for (; link.hasRoom(); bytes += 100) {
                link.write(new byte[100], 0, 100);
            }
            return bytes;
        });
        assertThat(written).isBetween(Outbox.ROOM_BYTES * 3 / 4, Outbox.ROOM_BYTES + 100);
    }

    @Test
    void closeFreesTheSocketEvenIfTheClientNeverReads() throws Exception {
        start();
        transport.configure(new TransportSettings(-1, HOST, -1, 1, 0, MAX_FRAME, PATIENCE));
        assertEchoes(connect());
        service.clients.take().run(link -> {
            fill(link);
            link.close();
        });
        await(this::answersAWord);
    }

    @Test
    void aReceiverThatThrowsLosesOnlyItsOwnConnection() throws Exception {
        start();
        Socket other = connect();
        assertEchoes(other);
        service.onFrame = (link, frame) -> {
            throw new IllegalStateException("planted");
        };
        Socket socket = connect();
        send(socket, new byte[1]);
        assertEnds(socket);
        service.onFrame = FakeService::echo;
        assertEchoes(other);
    }

    private static int fill(Link link) {
        var chunk = new byte[10_000];
        int bytes = 0;
        for (; link.hasRoom(); bytes += chunk.length) {
            link.write(chunk, 0, chunk.length);
            link.flush();
        }
        return bytes;
    }
}
