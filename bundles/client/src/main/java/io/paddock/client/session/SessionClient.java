package io.paddock.client.session;

import io.paddock.api.AclEntry;
import io.paddock.api.ErrorCode;
import io.paddock.api.Printable;
import io.paddock.api.Stat;
import io.paddock.api.acl.Identity;
import io.paddock.api.client.Children;
import io.paddock.api.client.Client;
import io.paddock.api.client.ConnectionState;
import io.paddock.api.client.Node;
import io.paddock.api.client.NodeAcl;
import io.paddock.api.client.Operation;
import io.paddock.api.client.Outcome;
import io.paddock.api.client.Watcher;
import io.paddock.protocol.NodePath;
import io.paddock.protocol.client.Call;
import io.paddock.protocol.client.Calls;
import io.paddock.protocol.client.OperationCalls;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The {@link Client} that any thread may call. It hands each call to its {@link Session}, on the loop. */
public final class SessionClient implements Client {
    private static final long CLOSE_LIMIT_MILLIS = 2_000;

    private final Loop loop;
    private final Session session;

    /**
     * @param loop is the dialer's too, and runs until this client has ended
     * @param nonBlocking whether callbacks run on the loop, rather than on a thread of their own
     */
    public SessionClient(String name, Duration timeout, Dialer dialer, Loop loop, boolean nonBlocking) {
        if (timeout.toMillis() <= 0) {
            throw new IllegalArgumentException("A session's timeout must be positive, not " + timeout);
        }
        this.loop = loop;
        String printable = Printable.of(name);
        int timeoutMillis = (int) Math.min(timeout.toMillis(), Integer.MAX_VALUE);
        Callbacks callbacks = nonBlocking ? new Callbacks(printable, this::onLoop) : Callbacks.onOwnThread(printable);
        session = new Session(printable, timeoutMillis, dialer, callbacks);
        Future<?> ticks = loop.every(Session.TICK_MILLIS, session::tick);
        whenEnded(() -> ticks.cancel(false));
    }

    public void whenEnded(Runnable action) {
        var unused = session.ended().thenRun(action);
    }

    @Override
    public long sessionId() {
        return session.id();
    }

    @Override
    public ConnectionState state() {
        return session.state();
    }

    @Override
    public boolean isSure() {
        return session.isSure();
    }

    @Override
    public Duration timeout() {
        return Duration.ofMillis(session.timeoutMillis());
    }

    @Override
    public void addStateListener(Consumer<ConnectionState> listener) {
        onLoop(() -> session.addListener(listener));
    }

    @Override
    public void removeStateListener(Consumer<ConnectionState> listener) {
        onLoop(() -> session.removeListener(listener));
    }

    @Override
    public CompletableFuture<Outcome> create(Operation.Create node) {
        return submit(OperationCalls.create(node));
    }

    @Override
    public CompletableFuture<Stat> set(String path, byte @Nullable [] data, int version) {
        return submit(OperationCalls.setData(path, data, version));
    }

    @Override
    public CompletableFuture<Void> delete(String path, int version) {
        return submit(OperationCalls.delete(path, version));
    }

    @Override
    public CompletableFuture<List<Outcome>> multi(List<? extends Operation> operations) {
        return submit(OperationCalls.multi(operations));
    }

    @Override
    public CompletableFuture<Node> get(String path, @Nullable Watcher watcher) {
        return submit(Calls.getData(path, watcher != null), Watches.Kind.DATA, watcher);
    }

    @Override
    public CompletableFuture<Optional<Stat>> exists(String path, @Nullable Watcher watcher) {
        return submit(Calls.exists(path, watcher != null), Watches.Kind.EXIST, watcher);
    }

    @Override
    public CompletableFuture<Children> children(String path, @Nullable Watcher watcher) {
        return submit(Calls.getChildren(path, watcher != null), Watches.Kind.CHILD, watcher);
    }

    @Override
    public CompletableFuture<Void> watch(String path, Watcher watcher) {
        return submit(Calls.addWatch(path, false), Watches.Kind.PERSISTENT, watcher);
    }

    @Override
    public CompletableFuture<Void> watchSubtree(String path, Watcher watcher) {
        return submit(Calls.addWatch(path, true), Watches.Kind.RECURSIVE, watcher);
    }

    @Override
    public void unwatch(String path, Watcher watcher) {
        onLoop(() -> session.unwatch(path, watcher));
    }

    @Override
    public CompletableFuture<NodeAcl> getAcl(String path) {
        return submit(Calls.getAcl(path));
    }

    @Override
    public CompletableFuture<Stat> setAcl(String path, List<AclEntry> acl, int version) {
        return submit(Calls.setAcl(path, acl, version));
    }

    @Override
    public CompletableFuture<Void> sync() {
        return submit(Calls.sync());
    }

    @Override
    public CompletableFuture<Void> addAuth(String scheme, byte[] credentials) {
        return submit(Calls.auth(scheme, credentials));
    }

    @Override
    public CompletableFuture<List<Identity>> whoAmI() {
        return submit(Calls.whoAmI());
    }

    @Override
    public CompletableFuture<Node> reconfigure(List<String> joining, List<Long> leaving, long fromVersion) {
        return submit(Calls.reconfig(joining, leaving, fromVersion));
    }

    @Override
    public void close() {
        startClosing().join();
    }

    /** Completes once the session has ended, or has been left to expire. */
    public CompletableFuture<Void> startClosing() {
        Request<Void> farewell = session.prepare(Calls.closeSession(), null);
        onLoop(() -> {
            session.submit(farewell);
            if (!state().isFinal()) {
                Future<?> limit = loop.after(CLOSE_LIMIT_MILLIS, () -> session.end(ConnectionState.CLOSED));
                whenEnded(() -> limit.cancel(false));
            }
        });
        return session.ended().copy();
    }

    private <T> CompletableFuture<T> submit(Call<T> call) {
        return submit(session.prepare(call, null));
    }

    private <T> CompletableFuture<T> submit(Call<T> call, Watches.Kind kind, @Nullable Watcher watcher) {
        if (watcher == null) {
            return submit(call);
        }
        // The server would accept such a watch, and it would never be called.
        if (!NodePath.of(call.subject()).isValid()) {
            return CompletableFuture.failedFuture(call.refusal(ErrorCode.BAD_ARGUMENTS));
        }
        return submit(session.prepare(call, new Watches.Watch(call.subject(), kind, watcher)));
    }

    private <T> CompletableFuture<T> submit(Request<T> request) {
        onLoop(() -> session.submit(request));
        return request.result();
    }

    private void onLoop(Runnable task) {
        if (!loop.offer(task)) {
            // The session has ended, so all that is left to do is refuse.
            synchronized (session) {
                task.run();
            }
        }
    }
}
