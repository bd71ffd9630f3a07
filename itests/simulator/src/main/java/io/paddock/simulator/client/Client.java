package io.paddock.simulator.client;

import static java.util.Objects.requireNonNull;

import io.paddock.simulator.ensemble.Host;
import io.paddock.simulator.world.World;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Behaves as ZooKeeper's Java client does: it pings, gives up on a silent server, and resumes its session elsewhere. */
public final class Client {
    private static final int TICKS_PER_TIMEOUT = 20;

    final Auditor auditor;
    final World world;

    private final String name;
    private final int timeoutMillis;
    private Supplier<Host> route;
    private @Nullable ClientSession session;
    private @Nullable Line line;
    private boolean stopped;

    /** Starts to connect, to whichever server {@code route} gives at each attempt. */
    public Client(String name, Auditor auditor, int timeoutMillis, Supplier<Host> route) {
        this.name = name;
        this.auditor = auditor;
        this.world = auditor.ensemble.world();
        this.timeoutMillis = timeoutMillis;
        this.route = route;
        world.after(0, this::tick);
    }

    /** Whether it believes that its session is safe, as a lock holder must. */
    public boolean isConnected() {
        return line != null && line.isLive();
    }

    public long sessionId() {
        return requireNonNull(session, "the client has no session").id;
    }

    /** Sends a request. It must be connected. */
    public Call send(Request request) {
        return requireNonNull(line, "the client is not connected").send(request);
    }

    public int unanswered() {
        return line == null ? 0 : line.unanswered();
    }

    /** Hangs up, and resumes its session wherever {@code next} says. */
    public void moveTo(Supplier<Host> next) {
        route = next;
        disconnect();
    }

    public void disconnect() {
        if (line != null) {
            line.close();
            line = null;
        }
    }

    /** Its connection carries nothing more, and neither end is told. */
    public void sever() {
        if (line != null) {
            line.sever();
        }
    }

    /** Dies without a word, and leaves its session to expire. Unless it is stopped, it then starts afresh. */
    public void crash() {
        sever();
        forgetSession();
    }

    /** Makes no further connection. */
    public void stop() {
        stopped = true;
    }

    private void tick() {
        if (line != null) {
            line.tick();
        } else if (!stopped) {
            Host server = route.get();
            if (server.isUp()) {
                line = new Line(this, server, session);
            }
        }
        world.after(Math.min(timeout() / TICKS_PER_TIMEOUT, World.millis(line == null ? 30 : 100)), this::tick);
    }

    long timeout() {
        return World.millis(timeoutMillis);
    }

    int timeoutMillis() {
        return timeoutMillis;
    }

    boolean isConnectedWith(ClientSession other) {
        return other.equals(session) && isConnected();
    }

    /** Whether its connection took over a session, rather than opening one. */
    boolean hasResumed() {
        return line != null && line.resumes();
    }

    /** Tells one connection from the next. */
    @Nullable
    Line line() {
        return line;
    }

    ClientSession open(long id, byte[] password) {
        session = new ClientSession(this, id, password, auditor.ensemble.ledger());
        auditor.opened(session);
        return session;
    }

    void forgetSession() {
        disconnect();
        session = null;
    }

    @Override
    public String toString() {
        return name;
    }
}
