package io.paddock.shell.command;

import io.paddock.api.RefusedException;
import io.paddock.json.Fields;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Shows clients' elections, Curator's too. */
@Command(name = "election")
final class ElectionCommands extends RecipeGroup {
    @Command(
            name = "list",
            description = {
                "Lists who leads each of the clients' elections.",
                "ensemble:status shows the servers' own leader."
            },
            footer = "  election:list")
    void list(@Parameters(paramLabel = PATH, defaultValue = "/", description = SEARCH_TOP) String typed)
            throws IOException, RefusedException, InterruptedException {
        listHolders(
                typed,
                true,
                (election, leader) -> withClaim(
                        new Fields()
                                .with("path", election.path())
                                .with("candidates", election.claims().size())
                                .with("leader", leader.label()),
                        leader));
    }

    @Command(
            name = "show",
            description = "Shows an election's leader, and who would follow, in order.",
            footer = "  election:show /elections/scheduler")
    void show(@Parameters(paramLabel = PATH) String typed) throws IOException, RefusedException, InterruptedException {
        showQueue(
                typed,
                claim -> new Fields()
                        .with("state", claim.holds() ? "leads" : "waits")
                        .with("id", claim.label()));
    }
}
