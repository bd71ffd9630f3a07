package io.paddock.benchmark.wire;

import io.paddock.harness.Await;
import io.paddock.wire.WireReader;
import io.paddock.wire.WireWriter;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** Runs many sessions on the calling thread. Closing it closes their sockets. */
public final class Driver implements Closeable {
    /** ZooKeeper's listen backlog is 50, and a connection that overflows it waits a second. */
    private static final int DIALS_AT_ONCE = 32;

    private static final Duration USUAL_TIMEOUT = Duration.ofSeconds(30);

    private final Selector selector;
    private final List<Session> sessions = new ArrayList<>();

    private final @Nullable SSLContext keys;

    public Driver() throws IOException {
        this(null);
    }

    /** With {@code keys}, its sessions use TLS. */
    public Driver(@Nullable SSLContext keys) throws IOException {
        this.keys = keys;
        selector = Selector.open();
    }

    /** Opens {@code count} sessions, dealt out over {@code servers} in turn. */
    public List<Session> open(List<InetSocketAddress> servers, int count) throws IOException {
        return open(servers, count, USUAL_TIMEOUT);
    }

    public List<Session> open(List<InetSocketAddress> servers, int count, Duration timeout) throws IOException {
        int first = sessions.size();
        for (int ready = 0; ready < count; ready++) {
            for (int i = sessions.size() - first; i < Math.min(count, ready + DIALS_AT_ONCE); i++) {
                sessions.add(Session.dial(servers.get(i % servers.size()), timeout, null, keys));
            }
            register(sessions.get(first + ready).awaitSession(Await.PATIENCE));
        }
        return List.copyOf(sessions.subList(first, first + count));
    }

    /** Opens a session, or resumes {@code earlier}, at the first moment that {@code server} lets it. */
    public Session openWhenServing(InetSocketAddress server, @Nullable Session earlier) throws IOException {
        // A ZooKeeper that is starting may accept a connection and never answer it.
        Session session = Await.value(
                "a session on " + server,
                () -> Optional.of(
                        Session.dial(server, USUAL_TIMEOUT, earlier, keys).awaitSession(Duration.ofMillis(500))));
        sessions.add(session);
        register(session);
        return session;
    }

    /** Has each of {@code active} make {@code count} requests, {@code window} at a time, and awaits the replies. */
    public void exchange(List<Session> active, int count, int window) throws IOException {
        pump(active, count, window, () -> true);
    }

    /** Makes one request, and awaits its reply. */
    public void call(Session session, Consumer<WireWriter> request, Consumer<WireReader> check) throws IOException {
        session.follow(new Script((n, out) -> request.accept(out), (n, in) -> check.accept(in)));
        exchange(List.of(session), 1, 1);
    }

    /** Creates a node that holds {@link Value#SMALL}. */
    public void create(Session session, String name) throws IOException {
        byte[] path = Ops.path(name);
        call(session, out -> Ops.create(out, path, Value.SMALL), in -> Ops.checkCreated(in, path));
    }

    /** Keeps {@code window} requests in flight on each of {@code active}, and returns the replies per second. */
    public double saturate(List<Session> active, int window, Duration duration) throws IOException {
        long start = System.nanoTime();
        long end = start + duration.toNanos();
        long replies = pump(active, Integer.MAX_VALUE, window, () -> System.nanoTime() - end < 0);
        return replies * 1e9 / (System.nanoTime() - start);
    }

    /** Checks what arrives, and sends nothing, until {@code done}. */
    public void receiveUntil(BooleanSupplier done) throws IOException {
        while (!done.getAsBoolean()) {
            for (SelectionKey key : select()) {
                ((Session) key.attachment()).receive();
            }
        }
    }

    /** Ends the sessions, so that their expiry does not fall into a later measurement. */
    public void endSessions() throws IOException {
        sessions.removeIf(session -> !session.channel().isOpen());
        for (Session session : sessions) {
            session.follow(new Script((n, out) -> Ops.closeSession(out), (n, in) -> {}));
            topUp(session, 1, 1);
        }
        for (int open = sessions.size(); open > 0; ) {
            for (SelectionKey key : select()) {
                var session = (Session) key.attachment();
                session.receive();
                if (session.answered() == session.sent()) {
                    session.close();
                    open--;
                }
            }
        }
        sessions.clear();
    }

    @Override
    public void close() throws IOException {
        try (selector) {
            for (Session session : sessions) {
                session.close();
            }
        }
    }

    private void register(Session session) throws IOException {
        session.channel().register(selector, SelectionKey.OP_READ, session);
    }

    private long pump(List<Session> active, int count, int window, BooleanSupplier goOn) throws IOException {
        var unsent = new HashMap<Session, Integer>();
        long sent = 0;
        long answered = 0;
        for (Session session : active) {
            int first = topUp(session, window, count);
            unsent.put(session, count - first);
            sent += first;
        }
        while (answered < sent) {
            List<SelectionKey> ready = select();
            boolean more = goOn.getAsBoolean();
            for (SelectionKey key : ready) {
                var session = (Session) key.attachment();
                int before = session.answered();
                session.receive();
                answered += session.answered() - before;
                int allowed = more ? unsent.getOrDefault(session, 0) : 0;
                int added = topUp(session, window, allowed);
                unsent.put(session, allowed - added);
                sent += added;
            }
        }
        return answered;
    }

    /** Fills the window with at most {@code most} requests, and returns how many. */
    private int topUp(Session session, int window, int most) throws IOException {
        int count = Math.min(most, window - (session.sent() - session.answered()));
        for (int i = 0; i < count; i++) {
            session.send();
        }
        int interest = session.flush() ? SelectionKey.OP_READ : SelectionKey.OP_READ | SelectionKey.OP_WRITE;
        session.channel().keyFor(selector).interestOps(interest);
        return count;
    }

    private List<SelectionKey> select() throws IOException {
        var ready = new ArrayList<SelectionKey>();
        long start = System.nanoTime();
        while (selector.select(ready::add, Await.PATIENCE.toMillis()) == 0) {
            if (System.nanoTime() - start >= Await.PATIENCE.toNanos()) {
                throw new WrongReplyException("No reply came for " + Await.PATIENCE.toSeconds() + " s");
            }
        }
        return ready;
    }
}
