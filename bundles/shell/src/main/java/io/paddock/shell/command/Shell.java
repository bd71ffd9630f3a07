package io.paddock.shell.command;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.paddock.api.Printable;
import io.paddock.api.client.Client;
import io.paddock.api.client.Clients;
import io.paddock.api.client.ConnectionState;
import io.paddock.api.client.Watcher;
import io.paddock.internal.admin.Shown;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What one attached shell keeps from command to command: above all its sessions, each opened when first needed. */
public final class Shell implements AutoCloseable {
    /** The Gogo variable that holds it. */
    public static final String VARIABLE = ".paddock.shell";

    private static final Logger LOG = LoggerFactory.getLogger(Shell.class);
    private static final Duration SESSION_TIMEOUT = Duration.ofSeconds(30);
    private static final long CONNECT_LIMIT_SECONDS = 5;

    private final String user;
    private final Services services;
    private final Consumer<String> notices;
    private final Watcher watcher;
    private final Map<Boolean, Client> bySuperUser = new HashMap<>();
    private final Parsers parsers = new Parsers();
    private volatile boolean alwaysSuper;
    private volatile boolean leaving;
    private boolean closed;

    /** {@code notices} shows a line to the user at any time. */
    public Shell(String user, Services services, Consumer<String> notices) {
        this.user = user;
        this.services = services;
        this.notices = notices;
        this.watcher = event -> notices.accept("Watch: " + WatchCommands.describe(event));
    }

    public String user() {
        return user;
    }

    public Services services() {
        return services;
    }

    public Parsers parsers() {
        return parsers;
    }

    public void becomeSuper() {
        alwaysSuper = true;
    }

    public boolean isLeaving() {
        return leaving;
    }

    void leave() {
        leaving = true;
    }

    /** Reports the watches of {@code -w}. */
    Watcher watcher() {
        return watcher;
    }

    /** A connected client. {@code action} is logged if it is a super user's, so it must hold no data and no secret. */
    Client client(boolean asSuper, String action) throws InterruptedException {
        boolean superUser = asSuper || alwaysSuper;
        if (superUser) {
            LOG.info("The shell of {} bypasses ACLs for {}", Printable.of(user), Printable.of(action));
        }
        return connected(superUser);
    }

    /** The client that completes paths. */
    public Client browser() throws InterruptedException {
        return connected(alwaysSuper);
    }

    private Client connected(boolean superUser) throws InterruptedException {
        long deadline = System.nanoTime() + SECONDS.toNanos(CONNECT_LIMIT_SECONDS);
        while (System.nanoTime() - deadline < 0) {
            Client client = living(superUser);
            if (client.state() == ConnectionState.CONNECTED) {
                return client;
            }
            Thread.sleep(2);
        }
        throw new CommandFailure("This server is not serving clients. ensemble:status or the log says why");
    }

    private synchronized Client living(boolean superUser) {
        if (closed) {
            throw new CommandFailure("The shell is closing");
        }
        Client client = bySuperUser.get(superUser);
        if (client != null && !client.state().isFinal()) {
            return client;
        }
        if (client != null) {
            notices.accept("Session " + Shown.hex(client.sessionId())
                    + " has ended, with its ephemerals, watches and logins. This is a new one");
        }
        Clients clients = services.get(Clients.class);
        String name = "The shell of " + user;
        client = superUser ? clients.openAsSuperUser(name, SESSION_TIMEOUT) : clients.open(name, SESSION_TIMEOUT);
        bySuperUser.put(superUser, client);
        return client;
    }

    @Override
    public synchronized void close() {
        closed = true;
        bySuperUser.values().forEach(Client::close);
    }
}
