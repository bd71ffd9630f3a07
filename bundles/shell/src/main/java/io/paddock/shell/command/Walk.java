package io.paddock.shell.command;

import io.paddock.api.ErrorCode;
import io.paddock.api.RefusedException;
import io.paddock.api.Stat;
import io.paddock.api.client.Children;
import io.paddock.api.client.Client;
import io.paddock.api.client.Watcher;
import io.paddock.shell.output.Output;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Visits a subtree depth first and in name order, with no recursion and with many reads in flight. */
final class Walk {
    private static final int READ_AHEAD = 256;

    /**
     * A node that has been reached.
     *
     * @param depth 0 for the top
     * @param last whether it is the last of its siblings
     * @param stat null if its ACL hides it, and its children with it
     */
    record Visit(
            String path,
            String name,
            int depth,
            boolean last,
            @Nullable Stat stat) {}

    @FunctionalInterface
    interface Visitor {
        void visit(Visit node) throws IOException, RefusedException, InterruptedException;
    }

    /** A node whose children are being visited. */
    private final class Level {
        private final Visit parent;
        private final List<String> names;
        private final Queue<CompletableFuture<Children>> reads = new ArrayDeque<>();
        private int next;

        Level(Visit parent, List<String> names) {
            this.parent = parent;
            this.names = names.stream().sorted().toList();
        }

        CompletableFuture<Children> nextRead() {
            if (reads.size() <= READ_AHEAD / 2) {
                for (int i = next + reads.size(); i < names.size() && reads.size() < READ_AHEAD; i++) {
                    reads.add(client.children(ZkGroup.child(parent.path(), names.get(i)), watcher));
                }
            }
            return reads.remove();
        }
    }

    private final Client client;
    private final int maxDepth;
    private final @Nullable Watcher watcher;
    private final Deque<Level> levels = new ArrayDeque<>();

    Walk(Client client, int maxDepth, @Nullable Watcher watcher) {
        this.client = client;
        this.maxDepth = maxDepth;
        this.watcher = watcher;
    }

    /** Visits parents before children. What an ACL hides is reported, and is a failure once the rest is done. */
    void topDown(String top, Output out, Visitor visitor) throws IOException, RefusedException, InterruptedException {
        var hidden = new AtomicLong();
        Visitor entering = node -> {
            visitor.visit(node);
            if (node.stat() == null) {
                hidden.incrementAndGet();
                out.warn(node.path() + ": the ACL does not allow reading it");
            }
        };
        run(top, entering, node -> {});
        if (hidden.get() > 0) {
            throw new RefusedException(ErrorCode.NO_AUTH, "The result is incomplete; unreadable nodes: " + hidden);
        }
    }

    /** Visits children before parents. */
    void bottomUp(String top, Visitor visitor) throws IOException, RefusedException, InterruptedException {
        run(top, node -> {}, visitor);
    }

    private void run(String top, Visitor entering, Visitor leaving)
            throws IOException, RefusedException, InterruptedException {
        entering.visit(descend(top, top, true, client.children(top, watcher)));
        while (!levels.isEmpty()) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            Level level = levels.element();
            if (level.next == level.names.size()) {
                leaving.visit(levels.pop().parent);
                continue;
            }
            CompletableFuture<Children> read = level.nextRead();
            String name = level.names.get(level.next++);
            Visit node;
            try {
                node = descend(ZkGroup.child(level.parent.path(), name), name, level.next == level.names.size(), read);
            } catch (RefusedException e) {
                if (e.code() == ErrorCode.NO_NODE) {
                    continue; // It was deleted after its parent was read.
                }
                throw e;
            }
            entering.visit(node);
        }
    }

    private Visit descend(String path, String name, boolean last, CompletableFuture<Children> read)
            throws RefusedException, InterruptedException {
        Children children = null;
        try {
            children = Client.await(read);
        } catch (RefusedException e) {
            if (e.code() != ErrorCode.NO_AUTH) {
                throw e;
            }
        }
        var node = new Visit(path, name, levels.size(), last, children == null ? null : children.stat());
        levels.push(new Level(node, children == null || node.depth() >= maxDepth ? List.of() : children.names()));
        return node;
    }
}
