package io.paddock.shell.command;

import static java.util.Objects.requireNonNull;

import io.paddock.api.Stat;
import io.paddock.api.Zxid;
import io.paddock.api.client.Client;
import io.paddock.api.client.Watcher;
import io.paddock.internal.admin.Shown;
import io.paddock.json.Fields;
import java.io.IOException;
import java.time.Instant;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;

/** What the commands that use a session share. */
abstract class ZkGroup extends CommandGroup {
    static final String PATH = "PATH";
    static final String WITH_STAT = "Print the stat too.";
    static final String WITH_WATCH = "Report the next change, whenever it comes.";

    @Option(names = "--super", scope = ScopeType.INHERIT, description = "Bypass ACLs. This is logged.")
    boolean asSuper;

    @Spec
    @Nullable
    CommandSpec spec;

    Client client(String path) throws InterruptedException {
        CommandSpec scope = requireNonNull(spec);
        var command = scope.commandLine().getParseResult().subcommand();
        return shell().client(
                        asSuper, (scope.name() + ":" + command.commandSpec().name() + " " + path).strip());
    }

    @Nullable
    Watcher watcherIf(boolean wanted) {
        return wanted ? shell().watcher() : null;
    }

    /** Checks a path as typed, and drops the slash that completion leaves at its end. */
    static String path(String typed) {
        if (!typed.startsWith("/")) {
            throw CommandFailure.misuse("A path begins with /, and \"" + typed + "\" does not");
        }
        String path = typed.length() > 1 && typed.endsWith("/") ? typed.substring(0, typed.length() - 1) : typed;
        if (typed.contains("//") || Stream.of("/./", "/../").anyMatch((path + "/")::contains)) {
            throw CommandFailure.misuse(typed + ": a path has no empty, . or .. parts");
        }
        return path;
    }

    static String child(String parent, String name) {
        return (parent.equals("/") ? "/" : parent + "/") + name;
    }

    /** Prints the stat if it was asked for, as JSON always is. */
    void printStat(boolean wanted, Stat stat) throws IOException {
        if (wanted || json) {
            out().report(fields(stat));
        }
    }

    /** The names are zkCli's. */
    static Fields fields(Stat stat) {
        return new Fields()
                .with("cZxid", Zxid.toString(stat.czxid()))
                .with("ctime", Instant.ofEpochMilli(stat.ctime()))
                .with("mZxid", Zxid.toString(stat.mzxid()))
                .with("mtime", Instant.ofEpochMilli(stat.mtime()))
                .with("pZxid", Zxid.toString(stat.pzxid()))
                .with("cversion", stat.cversion())
                .with("dataVersion", stat.version())
                .with("aclVersion", stat.aversion())
                .with("ephemeralOwner", Shown.hex(stat.ephemeralOwner()))
                .with("dataLength", stat.dataLength())
                .with("numChildren", stat.numChildren());
    }
}
