package io.paddock.shell.command;

import io.paddock.api.Zxid;
import io.paddock.internal.storage.StorageAdmin;
import io.paddock.json.Fields;
import java.util.List;
import picocli.CommandLine.Command;

/** Shows and tidies this server's files. */
@Command(name = "storage")
final class StorageCommands extends CommandGroup {
    @Command(
            name = "status",
            description = "Shows the providers, their sizes, the checkpoints, the room left and any move.",
            footer = "  storage:status")
    void status() throws Exception {
        StorageAdmin.Status status = Shielded.call(service(StorageAdmin.class)::status);
        out().report(new Fields()
                .with("durableZxid", Zxid.toString(status.durableZxid()))
                .with("roomBytes", status.roomBytes())
                .with("moves", status.moves())
                .with(
                        "providers",
                        List.of(row("snapshotStore", status.snapshots()), row("transactionLog", status.log())))
                .with(
                        "checkpoints",
                        status.checkpoints().stream()
                                .map(checkpoint -> new Fields()
                                        .with("number", checkpoint.number())
                                        .with("zxid", Zxid.toString(checkpoint.zxid())))
                                .toList()));
    }

    private static Fields row(String setting, StorageAdmin.Usage usage) {
        return new Fields()
                .with("setting", setting)
                .with("provider", usage.provider())
                .with("bytes", usage.bytes())
                .with("directory", usage.directory());
    }

    @Command(
            name = "checkpoint",
            description = "Writes the committed state to the snapshot store.",
            footer = "  storage:checkpoint; storage:purge")
    void checkpoint() throws Exception {
        String zxid = Zxid.toString(Shielded.call(service(StorageAdmin.class)::checkpoint));
        out().result("The newest checkpoint is at " + zxid, new Fields().with("zxid", zxid));
    }

    @Command(
            name = "purge",
            description = "Deletes the checkpoints and log that no recovery needs.",
            footer = "  storage:purge")
    void purge() throws Exception {
        int deleted = Shielded.call(service(StorageAdmin.class)::purge);
        out().result("Checkpoints deleted: " + deleted, new Fields().with("deleted", deleted));
    }
}
