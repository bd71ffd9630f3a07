package io.paddock.shell.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.paddock.api.ErrorCode;
import io.paddock.api.RefusedException;
import io.paddock.api.client.Client;
import io.paddock.api.client.Operation;
import io.paddock.api.client.Outcome;
import io.paddock.json.Fields;
import java.time.Duration;
import java.util.Base64;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Creates, changes and deletes nodes. */
@Command(name = "zk")
final class WriteCommands extends ZkGroup {
    private static final String IF_VERSION = "Only if the data is at this version.";
    private static final String IN_BASE64 = "DATA is in base64.";

    @Command(
            name = "create",
            description = "Creates a node.",
            footer = {
                "  zk:create -p /app/config '{\"port\": 80}'",
                "  zk:create -s -e /app/worker-",
                "  zk:create /private secret auth::crwda"
            })
    void create(
            @Option(names = "-s", description = "Append a sequence number.") boolean sequential,
            @Option(names = "-e", description = "Ephemeral: it goes when this shell ends.") boolean ephemeral,
            @Option(names = "-c", description = "A container: it goes after its last child.") boolean container,
            @Option(
                            names = "-t",
                            paramLabel = "MILLIS",
                            description = "It goes when childless and unchanged for so long.")
                    @Nullable
                    Long ttl,
            @Option(names = "-p", description = "Create missing parents, with the same ACL.") boolean parents,
            @Option(names = "-b", description = IN_BASE64) boolean base64,
            @Parameters(index = "0", paramLabel = PATH) String typed,
            @Parameters(index = "1", arity = "0..1", paramLabel = "DATA") @Nullable String data,
            @Parameters(
                            index = "2",
                            paramLabel = "ACL",
                            arity = "0..1",
                            defaultValue = "world:anyone:crwda",
                            description = "As for zk:setacl. The default allows anyone anything.")
                    String acl)
            throws Exception {
        if (Stream.of(ephemeral, container, ttl != null).filter(given -> given).count() > 1
                || (container && sequential)) {
            throw CommandFailure.misuse("-e, -c and -t do not go together, nor does -c with -s");
        }
        if (ttl != null && ttl <= 0) {
            throw CommandFailure.misuse("-t takes a positive number of milliseconds");
        }
        String checked = path(typed);
        String path = sequential ? typed : checked;
        Operation.Create node = Operation.create(path, data == null ? null : bytes(data, base64))
                .withAcl(AclCommands.parse(acl));
        node = sequential ? node.sequential() : node;
        if (ephemeral) {
            node = node.ephemeral();
        } else if (container) {
            node = node.container();
        } else if (ttl != null) {
            node = node.withTimeToLive(Duration.ofMillis(ttl));
        }
        Client client = client(path);
        if (parents) {
            createParents(client, node);
        }
        try {
            Outcome made = Client.await(client.create(node));
            out().result(
                            "Created " + made.path(),
                            new Fields().with("path", made.path()).with("stat", fields(requireNonNull(made.stat()))));
        } catch (RefusedException e) {
            if (e.code() == ErrorCode.NO_NODE) {
                throw new CommandFailure(path + ": its parent does not exist. -p creates it");
            }
            throw e;
        }
    }

    private static void createParents(Client client, Operation.Create node)
            throws RefusedException, InterruptedException {
        String path = node.path();
        for (int end = path.indexOf('/', 1); end > 0; end = path.indexOf('/', end + 1)) {
            try {
                Client.await(client.create(
                        Operation.create(path.substring(0, end), null).withAcl(node.acl())));
            } catch (RefusedException e) {
                // The ACL is checked first, so a denial may hide that the parent exists.
                boolean exists = e.code() == ErrorCode.NODE_EXISTS
                        || (e.code() == ErrorCode.NO_AUTH && !isMissing(client, path.substring(0, end)));
                if (!exists) {
                    throw e;
                }
            }
        }
    }

    private static boolean isMissing(Client client, String path) throws InterruptedException {
        try {
            return Client.await(client.exists(path)).isEmpty();
        } catch (RefusedException unreadable) {
            return false;
        }
    }

    @Command(
            name = "set",
            description = "Replaces a node's data.",
            footer = {
                "  zk:set /app/config '{\"port\": 81}'",
                "  zk:set -v 3 /app/counter 4",
                "  zk:set /app/flags -- --verbose"
            })
    void set(
            @Option(names = "-s", description = WITH_STAT) boolean withStat,
            @Option(names = "-v", paramLabel = "VERSION", defaultValue = "-1", description = IF_VERSION) int version,
            @Option(names = "-b", description = IN_BASE64) boolean base64,
            @Parameters(index = "0", paramLabel = PATH) String typed,
            @Parameters(index = "1", paramLabel = "DATA") String data)
            throws Exception {
        String path = path(typed);
        printStat(withStat, Client.await(client(path).set(path, bytes(data, base64), version)));
    }

    private static byte[] bytes(String data, boolean base64) {
        try {
            return base64 ? Base64.getDecoder().decode(data.replaceAll("\\s", "")) : data.getBytes(UTF_8);
        } catch (IllegalArgumentException e) {
            throw CommandFailure.misuse("The data is not base64: " + e.getMessage());
        }
    }

    @Command(
            name = "delete",
            description = "Deletes a node.",
            footer = {"  zk:delete /app/config", "  zk:delete -R /app"})
    void delete(
            @Option(names = "-v", paramLabel = "VERSION", defaultValue = "-1", description = IF_VERSION) int version,
            @Option(
                            names = {"-R", "-r"},
                            description = "Delete all below it too, as zk:deleteall does.")
                    boolean recursive,
            @Parameters(paramLabel = PATH) String typed)
            throws Exception {
        if (recursive && version != Client.ANY_VERSION) {
            throw CommandFailure.misuse("-v and -R do not go together");
        }
        if (recursive) {
            deleteAll(Writes.WINDOW, typed);
            return;
        }
        String path = deletable(typed);
        Client.await(client(path).delete(path, version));
        out().result("", new Fields().with("deleted", 1));
    }

    @Command(
            name = "deleteall",
            description = {"Deletes a node and all below it.", "It is not atomic: a failure or Ctrl-C leaves the rest."
            },
            footer = "  zk:deleteall /app")
    void deleteAll(
            @Option(
                            names = "-b",
                            paramLabel = "N",
                            defaultValue = "" + Writes.WINDOW,
                            description = "How many deletes are in flight.")
                    int window,
            @Parameters(paramLabel = PATH) String typed)
            throws Exception {
        String path = deletable(typed);
        if (window < 1 || window > 100_000) {
            throw CommandFailure.misuse("-b takes a number from 1 to 100000");
        }
        Client client = client(path);
        var writes = new Writes(window);
        new Walk(client, Integer.MAX_VALUE, null)
                .bottomUp(path, node -> writes.add(client.delete(node.path(), Client.ANY_VERSION)));
        long deleted = writes.finish();
        out().result("Deleted " + deleted + (deleted == 1 ? " node" : " nodes"), new Fields().with("deleted", deleted));
    }

    /** A recursive delete would empty one of these before it failed. */
    private static String deletable(String typed) {
        String path = path(typed);
        if (Set.of("/", "/zookeeper", "/zookeeper/config", "/zookeeper/quota").contains(path)) {
            throw new CommandFailure(path + " is the server's own, and cannot be deleted");
        }
        return path;
    }
}
