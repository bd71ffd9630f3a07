package io.paddock.recipes.session;

import io.paddock.api.ErrorCode;
import io.paddock.api.RefusedException;
import io.paddock.api.client.Client;
import io.paddock.api.client.ConnectionState;
import io.paddock.api.client.Operation;
import io.paddock.api.client.Outcome;
import io.paddock.api.client.WatchEvent;
import io.paddock.api.client.Watcher;
import io.paddock.api.recipes.SessionOptions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;

/** One session of a {@link Keeper}, from its opening to its end. It is for steps only, and answers in steps. */
public final class Tenure {
    private static final Duration CHECK_INTERVAL = Duration.ofMillis(100);

    /** Follows a session. The first two calls alternate. */
    public interface Observer {
        default void doubted() {}

        /** The session is sure, for the first time or again. Events may have been missed. */
        default void confirmed() {}

        /** Ten times a second. */
        default void tick() {}

        void ended();
    }

    private record Deferred(Runnable request, Consumer<RefusedException> refused) {}

    private final Keeper keeper;
    private final Client client;
    private final Set<Observer> observers = new LinkedHashSet<>();
    private final List<Deferred> awaitingLogin = new ArrayList<>();
    private final Map<Class<?>, Object> shared = new HashMap<>();
    private boolean loggedIn;
    private boolean connected;
    private boolean sure;
    private boolean ended;

    Tenure(Keeper keeper, Client client) {
        this.keeper = keeper;
        this.client = client;
        loggedIn = keeper.options().logins().isEmpty();
        client.addStateListener(state -> keeper.run(() -> enter(state)));
        keeper.run(this::keepChecking);
    }

    /** Whether trying again may help, and a write's outcome is unknown. */
    public static boolean isTransient(RefusedException refusal) {
        return switch (refusal.code()) {
            case CONNECTION_LOSS, SESSION_MOVED, SESSION_EXPIRED -> true;
            default -> false;
        };
    }

    public Keeper keeper() {
        return keeper;
    }

    /** Any thread may use the client. */
    public Client client() {
        return client;
    }

    /** The one {@code type} that all recipes have in this session, which is made when first asked for. */
    public <T> T shared(Class<T> type, Function<Tenure, T> maker) {
        return type.cast(shared.computeIfAbsent(type, absent -> maker.apply(this)));
    }

    public void observe(Observer observer) {
        observers.add(observer);
    }

    public void forget(Observer observer) {
        observers.remove(observer);
    }

    boolean hasEnded() {
        return ended;
    }

    /** If it is not, {@link Observer#confirmed} or {@link Observer#ended} will follow. */
    public boolean isSure() {
        boolean now = !ended && connected && client.isSure();
        if (now != sure) {
            sure = now;
            tell(now ? Observer::confirmed : Observer::doubted);
        }
        return sure;
    }

    /** Makes a watcher whose events are steps. */
    public Watcher watcher(Consumer<WatchEvent> step) {
        return event -> keeper.run(() -> {
            if (!ended) {
                step.accept(event);
            }
        });
    }

    /** Makes a request that is safe to repeat, until it is answered. Nothing is heard after the session's end. */
    public <T> void call(
            Function<Client, CompletableFuture<T>> request, Consumer<T> done, Consumer<RefusedException> refused) {
        callOnce(request, done, refusal -> {
            if (isTransient(refusal)) {
                call(request, done, refused);
            } else {
                refused.accept(refusal);
            }
        });
    }

    /** Makes a request once. Nothing is heard after the session's end. */
    public <T> void callOnce(
            Function<Client, CompletableFuture<T>> request, Consumer<T> done, Consumer<RefusedException> refused) {
        send(
                request,
                result -> {
                    if (!ended) {
                        done.accept(result);
                    }
                },
                refusal -> {
                    if (!ended) {
                        refused.accept(refusal);
                    }
                });
    }

    /** Creates a node once, and first whichever of its ancestors are missing, as containers. */
    public void create(Operation.Create node, Consumer<Outcome> done, Consumer<RefusedException> refused) {
        callOnce(session -> session.create(node.withAcl(keeper.options().acl())), done, refusal -> {
            String parent = Paths.parent(node.path());
            if (refusal.code() != ErrorCode.NO_NODE || parent.equals(Paths.ROOT)) {
                refused.accept(refusal);
                return;
            }
            create(Operation.create(parent, new byte[0]).container(), made -> create(node, done, refused), failure -> {
                if (failure.code() == ErrorCode.NODE_EXISTS) {
                    create(node, done, refused);
                } else {
                    refused.accept(failure);
                }
            });
        });
    }

    /** Always answers. */
    <T> void send(
            Function<Client, CompletableFuture<T>> request, Consumer<T> done, Consumer<RefusedException> refused) {
        if (loggedIn) {
            whenAnswered(request.apply(client), done, refused);
            return;
        }
        awaitingLogin.add(new Deferred(() -> send(request, done, refused), refused));
        if (awaitingLogin.size() == 1) {
            logIn(0);
        }
    }

    /** The client repeats a login on later connections, but only one that has succeeded. */
    private void logIn(int index) {
        List<SessionOptions.Login> logins = keeper.options().logins();
        if (index == logins.size()) {
            loggedIn = true;
            takeDeferred().forEach(deferred -> deferred.request().run());
            return;
        }
        SessionOptions.Login login = logins.get(index);
        whenAnswered(
                client.addAuth(login.scheme(), login.credentials()),
                accepted -> logIn(index + 1),
                refusal -> takeDeferred().forEach(deferred -> deferred.refused().accept(refusal)));
    }

    private List<Deferred> takeDeferred() {
        List<Deferred> taken = List.copyOf(awaitingLogin);
        awaitingLogin.clear();
        return taken;
    }

    private <T> void whenAnswered(CompletableFuture<T> reply, Consumer<T> done, Consumer<RefusedException> refused) {
        var unused = reply.whenComplete((result, failure) -> keeper.run(() -> {
            if (failure == null) {
                done.accept(result);
            } else {
                refused.accept(Reads.refusalIn(failure));
            }
        }));
    }

    private void enter(ConnectionState state) {
        connected = state == ConnectionState.CONNECTED;
        if (state.isFinal()) {
            end();
        } else {
            isSure();
        }
    }

    /** A session can fall into doubt with its connection still open. */
    private void keepChecking() {
        if (!ended) {
            // First, so that a check that fails is not the last.
            var unused = keeper.later(CHECK_INTERVAL, this::keepChecking);
            isSure();
            tell(Observer::tick);
        }
    }

    void end() {
        if (!ended) {
            ended = true;
            sure = false;
            List<Observer> last = List.copyOf(observers);
            observers.clear();
            last.forEach(Observer::ended);
        }
    }

    /** In steps of their own, as the one who asked may be in the middle of a change. */
    private void tell(Consumer<Observer> news) {
        keeper.run(() ->
                List.copyOf(observers).stream().filter(observers::contains).forEach(news));
    }
}
