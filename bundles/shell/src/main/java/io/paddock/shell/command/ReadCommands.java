package io.paddock.shell.command;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.paddock.api.client.Children;
import io.paddock.api.client.Client;
import io.paddock.api.client.Node;
import io.paddock.internal.admin.Shown;
import io.paddock.json.Fields;
import io.paddock.shell.output.Listing;
import java.io.IOException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Objects;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Shows one node. */
@Command(name = "zk")
final class ReadCommands extends ZkGroup {
    private static final int DUMP_WIDTH = 16;

    @Command(
            name = "ls",
            description = "Lists a node's children.",
            footer = {"  zk:ls /", "  zk:ls -R /app | grep lock"})
    void ls(
            @Option(names = "-s", description = WITH_STAT) boolean withStat,
            @Option(names = "-w", description = WITH_WATCH) boolean watch,
            @Option(names = "-R", description = "List the paths of the whole subtree.") boolean recursive,
            @Parameters(paramLabel = PATH, arity = "0..1", defaultValue = "/", description = "The default is /.")
                    String typed)
            throws Exception {
        String path = path(typed);
        if (recursive) {
            if (withStat) {
                throw CommandFailure.misuse("-s and -R do not go together");
            }
            try (Listing listing = out().listing()) {
                new Walk(client(path), Integer.MAX_VALUE, watcherIf(watch))
                        .topDown(path, out(), node -> listing.add(node.path()));
            }
            return;
        }
        Children children = Client.await(client(path).children(path, watcherIf(watch)));
        Stream<String> names = children.names().stream().sorted();
        if (json && withStat) {
            out().json(new Fields().with("children", names.toList()).with("stat", fields(children.stat())));
            return;
        }
        out().list(names);
        if (withStat) {
            printStat(true, children.stat());
        }
    }

    @Command(
            name = "get",
            description = {
                "Prints a node's data.",
                "Data that is not UTF-8 is shown in hex, and control codes are escaped."
            },
            footer = {"  zk:get -s /app/config", "  paddock shell zk:get -b /app/logo | base64 -d > logo.png"})
    void get(
            @Option(names = "-s", description = WITH_STAT) boolean withStat,
            @Option(names = "-w", description = WITH_WATCH) boolean watch,
            @Option(names = "-b", description = "Print the exact bytes, in base64.") boolean base64,
            @Option(names = "-x", description = "Print a hex dump.") boolean hex,
            @Parameters(paramLabel = PATH) String typed)
            throws Exception {
        String path = path(typed);
        Node node = Client.await(client(path).get(path, watcherIf(watch)));
        byte[] data = Objects.requireNonNullElse(node.data(), new byte[0]);
        String text = base64 ? null : Shown.utf8(data);
        if (json) {
            String shown = text != null ? text : Base64.getEncoder().encodeToString(data);
            out().json(new Fields()
                    .with("data", node.data() == null ? null : shown)
                    .with("encoding", text != null ? "utf-8" : "base64")
                    .with("stat", fields(node.stat())));
            return;
        }
        if (base64) {
            out().line(Base64.getEncoder().encodeToString(data));
        } else if (hex || text == null) {
            dump(data);
        } else {
            out().line(text);
        }
        printStat(withStat, node.stat());
    }

    private void dump(byte[] data) throws IOException {
        for (int from = 0; from < data.length; from += DUMP_WIDTH) {
            int to = Math.min(data.length, from + DUMP_WIDTH);
            String text = new String(data, from, to - from, US_ASCII).replaceAll("[^ -~]", ".");
            out().line("%08x  %-47s  %s"
                    .formatted(from, HexFormat.ofDelimiter(" ").formatHex(data, from, to), text));
        }
    }

    @Command(name = "stat", description = "Prints a node's versions, times and sizes.", footer = "  zk:stat /app")
    void stat(
            @Option(names = "-w", description = WITH_WATCH) boolean watch, @Parameters(paramLabel = PATH) String typed)
            throws Exception {
        String path = path(typed);
        printStat(
                true,
                Client.await(client(path).exists(path, watcherIf(watch)))
                        .orElseThrow(() -> new CommandFailure(path + ": no such node")));
    }

    @Command(
            name = "sync",
            description = "Waits until this server has every acknowledged write.",
            footer = "  zk:sync; zk:get /app/config")
    void sync(
            @Parameters(paramLabel = PATH, arity = "0..1", defaultValue = "/", description = "Makes no difference.")
                    String typed)
            throws Exception {
        Client.await(client(path(typed)).sync());
        out().result("In sync", new Fields().with("synced", true));
    }
}
