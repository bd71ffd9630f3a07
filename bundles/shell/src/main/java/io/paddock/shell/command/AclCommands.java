package io.paddock.shell.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.paddock.api.AclEntry;
import io.paddock.api.ErrorCode;
import io.paddock.api.Permission;
import io.paddock.api.RefusedException;
import io.paddock.api.client.Client;
import io.paddock.api.client.NodeAcl;
import io.paddock.json.Fields;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Shows and changes ACLs, and who the shell is. */
@Command(name = "zk")
final class AclCommands extends ZkGroup {
    private static final String LETTERS = Permission.letters(Permission.ALL);

    /** Any comma but those in a certificate's subject, as in {@code CN=ada,O=Example\, Inc.} */
    private static final Pattern BETWEEN_ENTRIES = Pattern.compile("(?<!\\\\),(?!\\s*[\\w.]+=)");

    @Command(name = "getacl", description = "Prints a node's ACL.", footer = "  zk:getacl /app")
    void getAcl(
            @Option(names = "-s", description = WITH_STAT) boolean withStat,
            @Parameters(paramLabel = PATH) String typed)
            throws Exception {
        String path = path(typed);
        NodeAcl acl = Client.await(client(path).getAcl(path));
        Stream<Fields> rows = acl.entries().stream()
                .map(entry -> new Fields()
                        .with("scheme", entry.scheme())
                        .with("id", entry.id())
                        .with("permissions", Permission.letters(entry.permissions())));
        if (json && withStat) {
            out().json(new Fields().with("acl", rows.toList()).with("stat", fields(acl.stat())));
            return;
        }
        out().list(rows);
        if (withStat) {
            printStat(true, acl.stat());
        }
    }

    @Command(
            name = "setacl",
            description = "Replaces a node's ACL.",
            footer = {"  zk:setacl /app auth::crwda,world:anyone:r", "  zk:setacl -R --super /app ip:10.0.0.0/8:crwda"})
    void setAcl(
            @Option(names = "-s", description = WITH_STAT) boolean withStat,
            @Option(
                            names = "-v",
                            paramLabel = "VERSION",
                            defaultValue = "-1",
                            description = "Only if the ACL is at this version.")
                    int version,
            @Option(names = "-R", description = "Of all below it too.") boolean recursive,
            @Parameters(index = "0", paramLabel = PATH) String typed,
            @Parameters(
                            index = "1",
                            paramLabel = "ACL",
                            description =
                                    "SCHEME:ID:PERMISSIONS, separated by commas. The permissions are c(reate), r(ead), w(rite), d(elete) and a(dmin).")
                    String text)
            throws Exception {
        String path = path(typed);
        List<AclEntry> acl = parse(text);
        Client client = client(path);
        if (!recursive) {
            printStat(withStat, Client.await(client.setAcl(path, acl, version)));
            return;
        }
        if (withStat || version != Client.ANY_VERSION) {
            throw CommandFailure.misuse("-R goes with neither -s nor -v");
        }
        var writes = new Writes(Writes.WINDOW);
        // Children first, as the new ACL may not let this session list them.
        new Walk(client, Integer.MAX_VALUE, null).bottomUp(path, node -> {
            if (node.stat() == null) {
                throw new RefusedException(
                        ErrorCode.NO_AUTH, node.path() + ": the ACL does not allow listing its children");
            }
            writes.add(client.setAcl(node.path(), acl, Client.ANY_VERSION));
        });
        long changed = writes.finish();
        out().result("Changed " + changed + (changed == 1 ? " node" : " nodes"), new Fields().with("changed", changed));
    }

    @Command(
            name = "addauth",
            description = {"Logs this shell's session in.", "The line is kept out of the log and the history file."},
            footer = "  zk:addauth digest ada:password")
    void addAuth(
            @Parameters(index = "0", paramLabel = "SCHEME") String scheme,
            @Parameters(index = "1", paramLabel = "CREDENTIALS") String credentials)
            throws Exception {
        Client.await(client("").addAuth(scheme, credentials.getBytes(UTF_8)));
        if (json) {
            whoAmI();
        }
    }

    @Command(name = "whoami", description = "Lists the identities of this shell's session.", footer = "  zk:whoami")
    void whoAmI() throws Exception {
        out().list(Client.await(client("").whoAmI()).stream()
                .map(identity -> new Fields().with("scheme", identity.scheme()).with("user", identity.id())));
    }

    static List<AclEntry> parse(String text) {
        return Stream.of(BETWEEN_ENTRIES.split(text, -1))
                .map(String::strip)
                .map(AclCommands::parseEntry)
                .toList();
    }

    private static AclEntry parseEntry(String entry) {
        // An id may hold colons, as digest's and IPv6's do.
        int first = entry.indexOf(':');
        int last = entry.lastIndexOf(':');
        String letters = entry.substring(last + 1).toLowerCase(Locale.ROOT);
        if (first <= 0 || first == last || !letters.matches("[" + LETTERS + "]*")) {
            throw CommandFailure.misuse("\"" + entry
                    + "\" is not an ACL entry such as world:anyone:crwda. Put data with spaces in single quotes");
        }
        int bits = Stream.of(Permission.values())
                .filter(each -> letters.indexOf(each.letter()) >= 0)
                .mapToInt(Permission::bit)
                .sum();
        return new AclEntry(bits, entry.substring(0, first), entry.substring(first + 1, last));
    }
}
