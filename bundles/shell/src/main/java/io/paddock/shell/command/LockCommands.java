package io.paddock.shell.command;

import io.paddock.api.Printable;
import io.paddock.api.RefusedException;
import io.paddock.api.client.Client;
import io.paddock.api.client.Operation;
import io.paddock.internal.viewer.Inspector;
import io.paddock.internal.viewer.Inspector.Claim;
import io.paddock.internal.viewer.Inspector.Contest;
import io.paddock.json.Fields;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Shows and breaks locks, Curator's too. */
@Command(name = "lock")
final class LockCommands extends RecipeGroup {
    private static final Logger LOG = LoggerFactory.getLogger(LockCommands.class);

    @Command(
            name = "list",
            description = {"Lists who holds each lock and semaphore.", "Only a session's own server knows its address."
            },
            footer = {"  lock:list", "  lock:list /locks | grep 10.0.0.7"})
    void list(@Parameters(paramLabel = PATH, defaultValue = "/", description = SEARCH_TOP) String typed)
            throws IOException, RefusedException, InterruptedException {
        listHolders(
                typed,
                false,
                (lock, holder) -> withClaim(
                        new Fields()
                                .with("path", lock.path())
                                .with("kind", kind(lock, holder))
                                .with("waiters", lock.waiters().size())
                                .with("holder", holder.label()),
                        holder));
    }

    private static String kind(Contest lock, Claim holder) {
        return lock.kind() == Inspector.Kind.READ_WRITE_LOCK
                ? holder.shared() ? "read" : "write"
                : lock.kind().name().toLowerCase(Locale.ROOT);
    }

    @Command(
            name = "show",
            description = {"Shows who holds a lock, and who waits, in order.", "SINCE is when each asked for it."},
            footer = "  lock:show /locks/report")
    void show(@Parameters(paramLabel = PATH) String typed) throws IOException, RefusedException, InterruptedException {
        showQueue(
                typed,
                claim -> new Fields()
                        .with("state", claim.holds() ? "holds" : "waits")
                        .with("shared", claim.shared())
                        .with("who", claim.label()));
    }

    @Command(
            name = "break",
            description = {
                "Takes a lock from its holder, or the lead from a leader.",
                "The next in line gets it at once. Paddock's holders are told; Curator's lock holders are not."
            },
            footer = {"  lock:break /locks/report", "  lock:break /locks/report --token 4294967310"})
    void breakLock(
            @Parameters(paramLabel = PATH) String typed,
            @Option(names = "--token", paramLabel = "N", description = "Only if the holder has this token.") @Nullable
                    Long token,
            @Option(names = "--all", description = "From all of several holders.") boolean all)
            throws IOException, RefusedException, InterruptedException {
        List<Claim> holders = describe(typed).map(Contest::holders).orElse(List.of()).stream()
                .filter(holder ->
                        token == null || (holder.stat() != null && holder.stat().czxid() == token))
                .toList();
        if (holders.isEmpty()) {
            throw new CommandFailure("Nobody holds " + typed + (token == null ? "" : " with the token " + token));
        }
        if (holders.size() > 1 && !all) {
            throw new CommandFailure(
                    typed + " has " + holders.size() + " holders. Choose one with --token, or add --all");
        }
        List<Fields> rows = holders.stream()
                .map(holder -> withClaim(new Fields().with("takenFrom", holder.label()), holder))
                .toList();
        Client.await(client(typed)
                .multi(holders.stream()
                        .map(holder -> new Operation.Delete(holder.path(), Client.ANY_VERSION))
                        .toList()));
        holders.forEach(holder -> LOG.warn(
                "An operator broke the hold of \"{}\" on {}", Printable.of(holder.label()), Printable.of(typed)));
        out().list(rows.stream());
    }
}
