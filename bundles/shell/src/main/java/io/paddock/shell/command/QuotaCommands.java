package io.paddock.shell.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.paddock.api.client.Client;
import io.paddock.api.client.Node;
import io.paddock.api.client.Operation;
import io.paddock.internal.QuotaFigures;
import io.paddock.json.Fields;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Sets, shows and removes quotas, in the nodes that zkCli uses. Each change is one multi. */
@Command(name = "zk")
final class QuotaCommands extends ZkGroup {
    @Command(
            name = "setquota",
            description = {
                "Limits a subtree. Other limits that it has stay.",
                "Limits warn or refuse only with enforceQuota=true."
            },
            footer = {"  zk:setquota -n 1000 /app", "  zk:setquota -N 5000 -B 100000000 /app"})
    void setQuota(
            @Option(names = "-n", paramLabel = "NODES", description = "Warn above this many nodes.") @Nullable
                    Long count,
            @Option(names = "-b", paramLabel = "BYTES", description = "Warn above this much data.") @Nullable
                    Long bytes,
            @Option(names = "-N", paramLabel = "NODES", description = "Refuse more nodes.") @Nullable Long hardCount,
            @Option(names = "-B", paramLabel = "BYTES", description = "Refuse more data.") @Nullable Long hardBytes,
            @Parameters(paramLabel = PATH) String typed)
            throws Exception {
        List<Long> given = Stream.of(count, bytes, hardCount, hardBytes)
                .filter(Objects::nonNull)
                .toList();
        if (given.isEmpty() || given.stream().anyMatch(limit -> limit < 0)) {
            throw CommandFailure.misuse("Give at least one of -n, -b, -N and -B, with a number from 0 up");
        }
        String path = path(typed);
        if (path.equals("/")
                || (QuotaFigures.FOLDER + "/").startsWith(path + "/")
                || path.startsWith(QuotaFigures.FOLDER + "/")) {
            throw CommandFailure.misuse(path + " can have no quota, as the quotas' own nodes are there");
        }
        Client client = client(path);
        Client.await(client.getAcl(path));
        Optional<Node> old = find(client, limitsOf(path));
        QuotaFigures before = old.map(QuotaCommands::figures).orElse(QuotaFigures.NONE);
        byte[] text = new QuotaFigures(
                        Objects.requireNonNullElse(count, before.count()),
                        Objects.requireNonNullElse(bytes, before.bytes()),
                        Objects.requireNonNullElse(hardCount, before.countHardLimit()),
                        Objects.requireNonNullElse(hardBytes, before.byteHardLimit()))
                .text()
                .getBytes(UTF_8);
        if (old.isPresent()) {
            Client.await(client.set(limitsOf(path), text, old.get().stat().version()));
        } else {
            refuseNesting(client, path);
            create(client, path, text);
        }
        if (json) {
            listQuota(path);
        }
    }

    private static void create(Client client, String path, byte[] limits) throws Exception {
        List<Operation> creates = new ArrayList<>();
        for (String each : lineTo(path)) {
            if (Client.await(client.exists(QuotaFigures.FOLDER + each)).isEmpty()) {
                creates.add(Operation.create(QuotaFigures.FOLDER + each, new byte[0]));
            }
        }
        creates.add(Operation.create(limitsOf(path), limits));
        creates.add(Operation.create(usageOf(path), new byte[0]));
        Client.await(client.multi(creates));
    }

    /** Only the nearest quota counts a node, so the outer one would be wrong. */
    private static void refuseNesting(Client client, String path) throws Exception {
        Deque<String> others = new ArrayDeque<>(lineTo(path));
        while (!others.isEmpty()) {
            String other = others.remove();
            List<String> names = namesUnder(client, other);
            if (names.contains(QuotaFigures.LIMITS_NODE)) {
                throw new CommandFailure(other + " has a quota, and quotas do not nest");
            }
            if (other.length() >= path.length()) {
                names.forEach(name -> others.add(child(other, name)));
            }
        }
    }

    @Command(
            name = "listquota",
            description = "Prints a subtree's limits, and what it uses.",
            footer = "  zk:listquota /app")
    void listQuota(@Parameters(paramLabel = PATH) String typed) throws Exception {
        String path = path(typed);
        Client client = client(path);
        QuotaFigures limits = figures(existing(client, path));
        QuotaFigures usage =
                find(client, usageOf(path)).map(QuotaCommands::figures).orElse(QuotaFigures.NONE);
        out().list(Stream.of(
                row("nodes", usage.count(), limits.count(), limits.countHardLimit()),
                row("bytes", usage.bytes(), limits.bytes(), limits.byteHardLimit())));
    }

    private static Fields row(String what, long used, long soft, long hard) {
        return new Fields()
                .with("what", what)
                .with("used", ifSet(used))
                .with("soft", ifSet(soft))
                .with("hard", ifSet(hard));
    }

    private static @Nullable Long ifSet(long figure) {
        return figure == QuotaFigures.UNSET ? null : figure;
    }

    @Command(
            name = "delquota",
            description = "Removes the limits named, or else the whole quota.",
            footer = {"  zk:delquota /app", "  zk:delquota -N /app"})
    void deleteQuota(
            @Option(names = "-n", description = "The soft limit on nodes.") boolean count,
            @Option(names = "-b", description = "The soft limit on data.") boolean bytes,
            @Option(names = "-N", description = "The hard limit on nodes.") boolean hardCount,
            @Option(names = "-B", description = "The hard limit on data.") boolean hardBytes,
            @Parameters(paramLabel = PATH) String typed)
            throws Exception {
        String path = path(typed);
        Client client = client(path);
        Node old = existing(client, path);
        if (count || bytes || hardCount || hardBytes) {
            QuotaFigures before = figures(old);
            var after = new QuotaFigures(
                    count ? QuotaFigures.UNSET : before.count(),
                    bytes ? QuotaFigures.UNSET : before.bytes(),
                    hardCount ? QuotaFigures.UNSET : before.countHardLimit(),
                    hardBytes ? QuotaFigures.UNSET : before.byteHardLimit());
            Client.await(client.set(
                    limitsOf(path), after.text().getBytes(UTF_8), old.stat().version()));
        } else {
            remove(client, path);
        }
        out().result("", new Fields().with("path", path));
    }

    /** Takes the folders that held only this quota too, since a tree with none is spared all the counting. */
    private static void remove(Client client, String path) throws Exception {
        List<String> doomed = new ArrayList<>(List.of(limitsOf(path)));
        if (namesUnder(client, path).contains(QuotaFigures.USAGE_NODE)) {
            doomed.add(usageOf(path));
        }
        List<String> line = lineTo(path);
        int going = doomed.size();
        for (int i = line.size() - 1; i >= 0 && namesUnder(client, line.get(i)).size() == going; i--) {
            doomed.add(QuotaFigures.FOLDER + line.get(i));
            going = 1;
        }
        Client.await(client.multi(doomed.stream()
                .map(node -> new Operation.Delete(node, Client.ANY_VERSION))
                .toList()));
    }

    /** The ancestors below the root, and then the path itself. */
    private static List<String> lineTo(String path) {
        return IntStream.rangeClosed(1, path.length())
                .filter(end -> end == path.length() || path.charAt(end) == '/')
                .mapToObj(end -> path.substring(0, end))
                .toList();
    }

    private static List<String> namesUnder(Client client, String path) throws Exception {
        String folder = QuotaFigures.FOLDER + path;
        return Client.await(client.exists(folder)).isEmpty()
                ? List.of()
                : Client.await(client.children(folder)).names();
    }

    private static Node existing(Client client, String path) throws Exception {
        return find(client, limitsOf(path)).orElseThrow(() -> new CommandFailure(path + " has no quota"));
    }

    private static Optional<Node> find(Client client, String node) throws Exception {
        return Client.await(client.exists(node)).isEmpty()
                ? Optional.empty()
                : Optional.of(Client.await(client.get(node)));
    }

    private static QuotaFigures figures(Node node) {
        byte[] text = node.data();
        return text == null ? QuotaFigures.NONE : QuotaFigures.parse(new String(text, UTF_8));
    }

    private static String limitsOf(String path) {
        return QuotaFigures.FOLDER + child(path, QuotaFigures.LIMITS_NODE);
    }

    private static String usageOf(String path) {
        return QuotaFigures.FOLDER + child(path, QuotaFigures.USAGE_NODE);
    }
}
