package io.paddock.quorum;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.paddock.api.platform.Halt;
import io.paddock.api.replication.Replica;
import io.paddock.api.replication.Role;
import io.paddock.wire.WireWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The service as the server uses it, on loopback. */
class OverSocketsTest {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    private static final int GREETING_SIZE = 45;
    private static final int WELCOME = 1;

    @TempDir
    Path folder;

    private final int[] ports = freePorts();
    private final List<String> halts = new CopyOnWriteArrayList<>();
    private final List<Server> servers = new ArrayList<>();
    private Map<String, Object> settings = Map.of();

    private final class Server {
        final ListMachine machine = new ListMachine();
        final MemoryJournal journal = new MemoryJournal();
        final ZabReplication service;
        Replica replica;

        Server(long id, String... lines) throws IOException {
            Path dataDir = Files.createTempDirectory(folder, "data");
            Files.writeString(dataDir.resolve("myid"), id + "\n");
            var keys = new HashMap<>(settings);
            keys.putAll(Map.of("dataDir", dataDir.toString(), "server_", lines));
            service = new ZabReplication(new RecordingHalt(halts), Configs.of(keys));
            start();
            servers.add(this);
        }

        void start() throws IOException {
            replica = service.start(machine, journal);
        }

        /** Sends it again after an election, as the server would. */
        void write(String word) {
            long epoch = -1;
            for (long end = System.nanoTime() + SECONDS.toNanos(30); !has(word); pause(end)) {
                if (machine.role != Role.LOOKING && replica.status().epoch() != epoch) {
                    epoch = replica.status().epoch();
                    replica.submit(word.getBytes(UTF_8));
                }
            }
        }

        boolean has(String word) {
            return machine.committed.words().contains(word);
        }

        String problemOf(int index) {
            return replica.status().members().get(index).problem();
        }
    }

    private record RecordingHalt(List<String> halts) implements Halt {
        @Override
        public void halt(String reason, Throwable cause) {
            halts.add(reason + " " + cause);
        }
    }

    @AfterEach
    void closingLeavesNoThreadAndNoPort() throws IOException {
        servers.forEach(server -> server.replica.close());
        await(() -> Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getName().startsWith("paddock-quorum")));
        new ServerSocket(ports[0], 1, LOOPBACK).close();
        assertThat(halts).isEmpty();
    }

    private static int[] freePorts() {
        // Below the range that the system gives to outgoing connections, which could take a port before it is bound.
        return new Random()
                .ints(12_000, 30_000)
                .distinct()
                .filter(OverSocketsTest::isFree)
                .limit(8)
                .toArray();
    }

    private static boolean isFree(int port) {
        try (var probe = new ServerSocket(port, 1, LOOPBACK)) {
            return probe.isBound();
        } catch (IOException taken) {
            return false;
        }
    }

    private String line(int id, int slot) {
        return id + "=localhost:" + ports[2 * slot] + ":" + ports[2 * slot + 1];
    }

    private String[] three() {
        return new String[] {line(1, 0), line(2, 1), line(3, 2)};
    }

    private static void await(BooleanSupplier condition) {
        for (long end = System.nanoTime() + SECONDS.toNanos(30); !condition.getAsBoolean(); ) {
            pause(end);
        }
    }

    private static void pause(long end) {
        assertThat(end - System.nanoTime()).as("time left").isPositive();
        LockSupport.parkNanos(2_000_000);
    }

    private Socket call(byte[] opening) throws IOException {
        var socket = new Socket(LOOPBACK, ports[0]);
        socket.setSoTimeout(30_000);
        socket.getOutputStream().write(opening);
        return socket;
    }

    private static byte[] hello(long from, long to, long nonce) {
        return new WireWriter()
                .writeLong(0x8950_6164_646F_636BL)
                .writeInt(1)
                .writeByte(0)
                .writeLong(from)
                .writeLong(to)
                .writeLong(nonce)
                .writeLong(nonce)
                .toArray();
    }

    @Test
    void standaloneReplicaCanBeReplacedOnTheSameMachineAndJournal() throws IOException {
        var server = new Server(7);
        server.write("a");
        server.replica.close();
        assertThat(server.machine.role).isEqualTo(Role.LOOKING);
        server.start();
        server.write("b");

        assertThat(server.machine.role).isEqualTo(Role.STANDALONE);
        assertThat(server.machine.committed.words()).startsWith("a").endsWith("b");
    }

    @Test
    void threeServersReplicateALargeWriteAndOutliveEachOthersRestarts() throws IOException {
        for (int id = 1; id <= 3; id++) {
            new Server(id, three());
        }
        String large = "x".repeat(5 << 20);
        servers.get(0).write(large);
        for (int i = 0; i < 3; i++) {
            await(() -> servers.stream().allMatch(server -> server.machine.role != Role.LOOKING));
            servers.get(i).replica.close();
            servers.get((i + 1) % 3).write("without" + i);
            servers.get(i).start();
        }

        await(() -> servers.stream().allMatch(server -> server.has(large) && server.has("without2")));
    }

    @Test
    void strangerLearnsNothingAndIsNeverWelcomed() throws IOException {
        var server = new Server(1, three());
        new Server(2, three());
        await(() -> server.problemOf(1).equals("empty"));

        for (byte[] opening : List.of(hello(2, 1, 0), hello(3, 1, 0), hello(3, 1, 42), hello(9, 1, 0))) {
            try (Socket stranger = call(opening)) {
                byte[] reply = stranger.getInputStream().readAllBytes();
                assertThat(reply).hasSize(GREETING_SIZE).endsWith(new byte[16]);
                assertThat(reply[12]).isNotEqualTo((byte) WELCOME);
            }
        }
        byte[] zooKeeper = new WireWriter()
                .writeLong(-65_536)
                .writeLong(3)
                .writeInt(Integer.MAX_VALUE)
                .toArray();
        try (Socket stranger = call(zooKeeper)) {
            assertThat(stranger.getInputStream().readAllBytes()).isEmpty();
        }
        assertThat(server.problemOf(1)).isEqualTo("empty");
    }

    @Test
    void whoeverEchoesTheNonceIsBelievedOnceAndNonsenseOnlyBreaksItsLink() throws IOException {
        try (var address = new ServerSocket(ports[2], 8, LOOPBACK)) {
            address.setSoTimeout(30_000);
            new Server(1, three());
            byte[] echo = hello(2, 1, 0);
            try (Socket challenge = address.accept()) {
                System.arraycopy(challenge.getInputStream().readNBytes(GREETING_SIZE), 29, echo, 29, 16);
            }
            try (Socket link = call(echo)) {
                assertThat(link.getInputStream().readNBytes(GREETING_SIZE)[12]).isEqualTo((byte) WELCOME);
                link.getOutputStream().write(new byte[] {0, 0, 0, 1, 99});
                link.getInputStream().transferTo(OutputStream.nullOutputStream());
            }
            try (Socket replay = call(echo)) {
                assertThat(replay.getInputStream().readAllBytes()[12]).isNotEqualTo((byte) WELCOME);
            }
        }
    }

    @Test
    void duplicateIdIsRefusedByName() throws IOException {
        var first = new Server(1, three());
        new Server(2, three());
        await(() -> first.problemOf(1).equals("empty"));
        var twin = new Server(2, line(1, 0), line(2, 2), line(3, 3));

        await(() -> twin.problemOf(0).contains("duplicate myid"));
        await(() -> first.problemOf(2).contains("says that it is server 2"));
    }

    @Test
    void emptyServerThatAnEnsembleCallsFoundsNoOther() throws IOException {
        settings = Map.of("reconfigEnabled", true, "standaloneEnabled", false);
        var first = new Server(1, line(1, 0), line(2, 1));
        var second = new Server(2, line(1, 0), line(2, 1));
        second.write("a");
        first.replica.close();
        var wiped = new Server(1, line(1, 0));
        await(() -> second.problemOf(0).contains("knows no server 2"));

        // It starts later, and so shows that the time for listening has passed.
        new Server(3, line(3, 2)).write("b");

        assertThat(wiped.machine.role).isEqualTo(Role.LOOKING);
    }

    @Test
    void takenPortHalts() throws IOException {
        try (var taken = new ServerSocket(ports[0], 1, LOOPBACK)) {
            new Server(1, three());
            await(() -> !halts.isEmpty());
            assertThat(halts.remove(0)).contains(taken.getLocalPort() + " is in use");
        }
    }

    @Test
    void idWithoutALineIsRefused() {
        assertThatThrownBy(() -> new Server(4, three())).hasMessageContaining("no server.4 line");
    }
}
