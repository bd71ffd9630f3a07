package io.paddock.shell.command;

import io.paddock.api.Stat;
import io.paddock.internal.admin.Shown;
import io.paddock.json.Fields;
import io.paddock.shell.output.Listing;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Shows a node and all below it. */
@Command(name = "zk")
final class SubtreeCommands extends ZkGroup {
    private static final String NO_LIMIT = "" + Integer.MAX_VALUE;
    private static final String NO_DEEPER = "Go no deeper than this.";

    @Command(
            name = "tree",
            description = "Draws a subtree.",
            footer = {"  zk:tree", "  zk:tree -d 2 /app"})
    void tree(
            @Option(
                            names = {"-d", "--depth"},
                            paramLabel = "N",
                            defaultValue = NO_LIMIT,
                            description = NO_DEEPER)
                    int limit,
            @Parameters(paramLabel = PATH, arity = "0..1", defaultValue = "/", description = "The default is /.")
                    String typed)
            throws Exception {
        String path = path(typed);
        var indent = new StringBuilder();
        try (Listing listing = out().listing()) {
            new Walk(client(path), limit, null).topDown(path, out(), node -> {
                Stat stat = node.stat();
                if (json) {
                    listing.add(new Fields()
                            .with("path", node.path())
                            .with("depth", node.depth())
                            .with("stat", stat == null ? null : fields(stat)));
                    return;
                }
                String label = node.name() + (stat == null ? "" : remark(stat, node.depth() >= limit));
                if (node.depth() == 0) {
                    listing.add(label);
                } else {
                    indent.setLength(4 * (node.depth() - 1));
                    listing.add(indent + (node.last() ? "└── " : "├── ") + label);
                    indent.append(node.last() ? "    " : "│   ");
                }
            });
        }
    }

    private static String remark(Stat stat, boolean cutOff) {
        if (stat.ephemeralOwner() != 0) {
            return "  (ephemeral of " + Shown.hex(stat.ephemeralOwner()) + ")";
        }
        return cutOff && stat.numChildren() > 0 ? "  (children: " + stat.numChildren() + ")" : "";
    }

    @Command(
            name = "find",
            description = "Lists the paths in a subtree that pass every test given.",
            footer = {"  zk:find /app --name 'lock-*'", "  zk:find --ephemeral", "  zk:find --min-bytes 100000"})
    void find(
            @Option(
                            names = {"--name", "-name"},
                            paramLabel = "GLOB",
                            description = "The name matches, with * and ? as wildcards.")
                    @Nullable
                    String glob,
            @Option(
                            names = {"-e", "--ephemeral"},
                            description = "The node is ephemeral.")
                    boolean ephemeral,
            @Option(
                            names = "--min-bytes",
                            paramLabel = "N",
                            defaultValue = "0",
                            description = "It has this much data, or more.")
                    int minBytes,
            @Option(
                            names = {"-d", "--depth"},
                            paramLabel = "N",
                            defaultValue = NO_LIMIT,
                            description = NO_DEEPER)
                    int limit,
            @Parameters(paramLabel = PATH, arity = "0..1", defaultValue = "/", description = "The default is /.")
                    String typed)
            throws Exception {
        String path = path(typed);
        Predicate<String> named = glob == null ? name -> true : wildcards(glob).asMatchPredicate();
        try (Listing listing = out().listing()) {
            new Walk(client(path), limit, null).topDown(path, out(), node -> {
                Stat stat = node.stat();
                boolean fits = stat == null
                        ? !ephemeral && minBytes == 0
                        : (!ephemeral || stat.ephemeralOwner() != 0) && stat.dataLength() >= minBytes;
                if (fits && named.test(node.path().substring(node.path().lastIndexOf('/') + 1))) {
                    listing.add(node.path());
                }
            });
        }
    }

    private static Pattern wildcards(String glob) {
        return Pattern.compile(glob.chars()
                .mapToObj(c -> c == '*' ? ".*" : c == '?' ? "." : Pattern.quote(Character.toString(c)))
                .collect(Collectors.joining()));
    }

    @Command(
            name = "du",
            description = "Counts the nodes and bytes of data under each child, and in all.",
            footer = {"  zk:du", "  zk:du -s /app"})
    void du(
            @Option(names = "-s", description = "Print only the total.") boolean onlyTotal,
            @Parameters(paramLabel = PATH, arity = "0..1", defaultValue = "/", description = "The default is /.")
                    String typed)
            throws Exception {
        String path = path(typed);
        try (Listing listing = out().listing();
                var usage = new Usage(listing, onlyTotal)) {
            new Walk(client(path), Integer.MAX_VALUE, null).topDown(path, out(), usage);
        }
    }

    private static final class Tally {
        private final String path;
        private long nodes;
        private long bytes;

        Tally(String path) {
            this.path = path;
        }
    }

    /** Prints each child's tally when the next begins, and the top's at the end. */
    private static final class Usage implements Walk.Visitor, Closeable {
        private final Listing listing;
        private final int deepest;
        private final Deque<Tally> open = new ArrayDeque<>();

        Usage(Listing listing, boolean onlyTotal) {
            this.listing = listing;
            this.deepest = onlyTotal ? 0 : 1;
        }

        @Override
        public void visit(Walk.Visit node) throws IOException {
            if (node.depth() <= deepest) {
                printAllBut(node.depth());
                open.push(new Tally(node.path()));
            }
            for (Tally tally : open) {
                tally.nodes++;
                tally.bytes += node.stat() == null ? 0 : node.stat().dataLength();
            }
        }

        private void printAllBut(int count) throws IOException {
            while (open.size() > count) {
                Tally tally = open.pop();
                listing.add(new Fields()
                        .with("nodes", tally.nodes)
                        .with("bytes", tally.bytes)
                        .with("path", tally.path));
            }
        }

        @Override
        public void close() throws IOException {
            printAllBut(0);
        }
    }
}
