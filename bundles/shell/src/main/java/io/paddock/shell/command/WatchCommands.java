package io.paddock.shell.command;

import io.paddock.api.Zxid;
import io.paddock.api.client.Client;
import io.paddock.api.client.ConnectionState;
import io.paddock.api.client.WatchEvent;
import io.paddock.api.client.Watcher;
import io.paddock.json.Fields;
import java.io.IOException;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Follows changes as they happen. */
@Command(name = "zk")
final class WatchCommands extends ZkGroup {
    private static final int BACKLOG = 10_000;

    @Command(
            name = "watch",
            description = {
                "Prints each change to a node or its children, until Ctrl-C.",
                "With --json, each is an object on a line of its own."
            },
            footer = {"  zk:watch -R /app", "  paddock shell zk:watch -n 1 /app/ready"})
    void watch(
            @Option(
                            names = {"-R", "-r"},
                            description = "Of the whole subtree.")
                    boolean recursive,
            @Option(names = "-n", paramLabel = "N", description = "Stop after so many.") @Nullable Long count,
            @Parameters(paramLabel = PATH, description = "It need not exist.") String typed)
            throws Exception {
        String path = path(typed);
        Client client = client(path);
        var news = new ArrayBlockingQueue<Object>(BACKLOG);
        var dropped = new AtomicLong();
        Consumer<Object> post = item -> dropped.addAndGet(news.offer(item) ? 0 : 1);
        Watcher watcher = post::accept;
        Consumer<ConnectionState> listener = post::accept;
        try {
            Client.await(recursive ? client.watchSubtree(path, watcher) : client.watch(path, watcher));
            client.addStateListener(listener);
            for (long shown = 0; count == null || shown < count; ) {
                if (news.isEmpty()) {
                    out().flush();
                }
                Object item = news.take();
                if (item instanceof WatchEvent event) {
                    out().result(
                                    describe(event),
                                    new Fields()
                                            .with("type", type(event))
                                            .with("path", event.path())
                                            .with("zxid", Zxid.toString(event.zxid())));
                    shown++;
                } else {
                    report((ConnectionState) item, path);
                }
                if (dropped.get() > 0) {
                    throw new CommandFailure("Changes come faster than they can be printed. Watch a smaller subtree");
                }
            }
        } finally {
            client.removeStateListener(listener);
            client.unwatch(path, watcher);
        }
    }

    private void report(ConnectionState state, String path) throws IOException {
        if (state.isFinal()) {
            throw new CommandFailure("The session has ended, and the watch with it");
        }
        out().warn(
                        state == ConnectionState.CONNECTED
                                ? "Watching " + path + ". Ctrl-C stops"
                                : "Disconnected: changes are missed until the server is back");
    }

    static String describe(WatchEvent event) {
        return type(event) + " " + event.path() + (event.zxid() < 0 ? "" : " at " + Zxid.toString(event.zxid()));
    }

    /** As ZooKeeper's clients name it. */
    private static String type(WatchEvent event) {
        return switch (event.type()) {
            case CREATED -> "NodeCreated";
            case DELETED -> "NodeDeleted";
            case DATA_CHANGED -> "NodeDataChanged";
            case CHILDREN_CHANGED -> "NodeChildrenChanged";
        };
    }
}
