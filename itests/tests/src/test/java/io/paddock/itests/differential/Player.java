package io.paddock.itests.differential;

import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.harness.Server;
import io.paddock.itests.support.Opcode;
import io.paddock.itests.support.RawClient;
import io.paddock.itests.support.RawClient.Hello;
import io.paddock.itests.support.RawClient.Reply;
import io.paddock.itests.support.RawClient.Welcome;
import io.paddock.itests.support.Request;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** One client of a script: a session, and the connection that it has at the moment. */
final class Player {
    private static final int TIMEOUT_MILLIS = 120_000;

    private final int number;
    private final List<Server> servers;
    private final Transcript transcript;
    private int serverIndex;
    private RawClient connection;
    private Welcome session;
    private long highestZxid;
    private long zxidAtLastLoss;

    Player(int number, List<Server> servers, Transcript transcript) {
        this.number = number;
        this.servers = servers;
        this.transcript = transcript;
        serverIndex = number;
    }

    void play(Step step) throws IOException {
        if (step instanceof Step.Send send) {
            connectIfNeeded();
            exchange(send.requests().stream().map(this::withZxidFilledIn).toList());
        } else if (step instanceof Step.Greet greet) {
            if (session == null) {
                connectIfNeeded();
            }
            greet(hello(greet).withReadOnly(greet.withReadOnlyFlag() ? true : null));
        } else {
            drop();
        }
    }

    /** Collects the events that are due, or learns that the connection is closed, by a round trip. */
    void settle() throws IOException {
        if (connection == null) {
            return;
        }
        // One server shows an acknowledged write to all its clients; another server needs a sync.
        connection.send(List.of(servers.size() == 1 ? Opcode.EXISTS.with("/", false) : Opcode.SYNC.with("/")));
        nextReply().ifPresent(reply -> assertThat(reply.error()).isZero());
    }

    /** Ends the session, so that its ephemerals do not expire in the middle of a later script. */
    void leave() throws IOException {
        connectIfNeeded();
        exchange(List.of(Opcode.CLOSE_SESSION.with()));
        drop();
    }

    private Hello hello(Step.Greet greet) {
        Hello resume = session.resume(greet.timeoutMillis());
        return switch (greet.greeting()) {
            case RESUME -> resume;
            case WRONG_PASSWORD -> resume.withPassword(new byte[16]);
            case NULL_PASSWORD -> resume.withPassword(null);
            case UNKNOWN_SESSION -> new Hello(0, greet.timeoutMillis(), 0x7e57, session.password(), false);
            case ZXID_FROM_THE_FUTURE -> Hello.fresh(greet.timeoutMillis()).havingSeen(Long.MAX_VALUE);
        };
    }

    private void connectIfNeeded() throws IOException {
        if (connection == null && session != null) {
            greet(session.resume());
        }
        if (connection == null) {
            greet(Hello.fresh(TIMEOUT_MILLIS).withReadOnly(number % 2 == 0 ? false : null));
        }
    }

    private void greet(Hello hello) throws IOException {
        var newcomer = new RawClient(servers.get(serverIndex % servers.size()).address());
        Welcome welcome = newcomer.greet(hello).orElse(null);
        if (welcome == null) {
            note("handshake unanswered");
            newcomer.close();
            return;
        }
        note(
                "welcome",
                welcome.version(),
                welcome.timeoutMillis(),
                new Transcript.SessionId(welcome.sessionId()),
                welcome.password().length,
                Arrays.equals(welcome.password(), hello.password()),
                welcome.readOnly());
        if (welcome.expired()) {
            note("then", newcomer.receive());
            newcomer.close();
            return;
        }
        if (connection != null) {
            note("the former connection gets", connection.receive());
            connection.close();
        }
        connection = newcomer;
        session = welcome;
    }

    private void exchange(List<Request> requests) throws IOException {
        List<Integer> xids = connection.send(requests);
        var inOrder = new ArrayDeque<Integer>();
        for (int i = 0; i < requests.size(); i++) {
            if (!Differences.mayOvertake(requests.get(i).opcode())) {
                inOrder.add(i);
            }
        }
        for (int i = 0; i < requests.size(); i++) {
            Reply reply = nextReply().orElse(null);
            if (reply == null) {
                return;
            }
            if (reply.xid() == RawClient.PING_XID) {
                assertThat(reply.error()).isZero();
                continue;
            }
            int index = inOrder.remove();
            assertThat(reply.xid())
                    .as("the xid of the reply to %s", requests.get(index))
                    .isEqualTo(xids.get(index));
            Request request = requests.get(index);
            var zxid = new Transcript.Zxid(reply.zxid(), Differences.hasZxidOfItsOwn(request.opcode(), reply.error()));
            transcript.add(
                    number,
                    List.of("#" + index, request.opcode(), "error " + reply.error(), zxid),
                    Bodies.ofReply(request.opcode(), reply));
            if (endsTheConnection(request.opcode(), reply)) {
                assertThat(nextReply()).isEmpty();
            }
        }
    }

    /** ZooKeeper may answer one more request before it closes, so none is sent. */
    private static boolean endsTheConnection(Opcode opcode, Reply reply) {
        return switch (opcode) {
            case CLOSE_SESSION, UNKNOWN, CHECK -> true;
            case AUTH -> reply.error() != 0;
            default -> false;
        };
    }

    /** Notes the events on the way; empty if the connection closes first. */
    private Optional<Reply> nextReply() throws IOException {
        while (true) {
            Reply reply = connection.receive().orElse(null);
            if (reply == null) {
                note("closed");
                drop();
                return Optional.empty();
            }
            if (reply.xid() != RawClient.EVENT_XID) {
                highestZxid = Math.max(highestZxid, reply.zxid());
                return Optional.of(reply);
            }
            transcript.add(
                    number,
                    List.of("event", reply.error(), new Transcript.Zxid(reply.zxid(), true)),
                    Bodies.ofEvent(reply));
        }
    }

    private void drop() throws IOException {
        if (connection != null) {
            connection.close();
            connection = null;
            zxidAtLastLoss = highestZxid;
            serverIndex++;
        }
    }

    private Request withZxidFilledIn(Request request) {
        List<Object> fields = request.fields().stream()
                .map(field -> Step.LAST_SEEN_ZXID.equals(field) ? (Object) zxidAtLastLoss : field)
                .toList();
        return new Request(request.opcode(), fields, request.missingBytes());
    }

    private void note(Object... values) {
        transcript.add(number, Arrays.asList(values), List.of());
    }
}
