package io.paddock.shell.command;

import io.paddock.api.ErrorCode;
import io.paddock.api.Printable;
import io.paddock.api.RefusedException;
import io.paddock.api.Stat;
import io.paddock.internal.admin.Sessions;
import io.paddock.internal.admin.Shown;
import io.paddock.internal.viewer.Inspector;
import io.paddock.internal.viewer.Inspector.Claim;
import io.paddock.internal.viewer.Inspector.Contest;
import io.paddock.json.Fields;
import io.paddock.shell.output.Output;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.felix.service.command.CommandSession;
import org.jspecify.annotations.Nullable;

/** What the commands that look into the recipes share. */
abstract class RecipeGroup extends ZkGroup {
    static final String SEARCH_TOP = "Where to search; the default is /.";

    private static final int MAX_NODES = 1_000_000;

    private @Nullable Map<Long, Sessions.Summary> sessions;

    @Override
    void begin(CommandSession gogo, Output output) {
        super.begin(gogo, output);
        sessions = null;
    }

    Inspector inspector() {
        return shell().services()
                .find(Inspector.class)
                .orElseThrow(
                        () -> new CommandFailure("The recipes feature is not installed. Try: feature:install recipes"));
    }

    /** Prints a row for each holder at or below {@code typed}. */
    void listHolders(String typed, boolean elections, BiFunction<Contest, Claim, Fields> row)
            throws IOException, RefusedException, InterruptedException {
        String top = path(typed);
        Inspector.Survey survey = inspector().find(client(top), top, MAX_NODES);
        List<Contest> contests = survey.contests().stream()
                .filter(contest -> (contest.kind() == Inspector.Kind.ELECTION) == elections)
                .toList();
        out().list(contests.stream()
                .flatMap(contest -> contest.holders().stream().map(holder -> row.apply(contest, holder))));
        if (survey.truncated()) {
            throw new CommandFailure("The search stopped after " + MAX_NODES + " nodes. Name a path further down");
        }
        if (survey.unreadable() > 0) {
            throw new RefusedException(
                    ErrorCode.NO_AUTH, "The result is incomplete; unreadable nodes: " + survey.unreadable());
        }
        if (contests.isEmpty() && !json) {
            out().warn(elections ? "There are no elections" : "No lock is held");
        }
    }

    /** Prints a row for each claim at {@code typed}, in the order of the queue. */
    void showQueue(String typed, Function<Claim, Fields> head)
            throws IOException, RefusedException, InterruptedException {
        List<Claim> claims = describe(typed).map(Contest::claims).orElse(List.of());
        out().list(claims.stream()
                .map(claim -> withClaim(head.apply(claim), claim)
                        .with("node", claim.path().substring(claim.path().lastIndexOf('/') + 1))));
        if (claims.isEmpty() && !json) {
            out().warn("Nobody holds or waits for " + Printable.of(typed));
        }
    }

    Optional<Contest> describe(String typed) throws RefusedException, InterruptedException {
        String path = path(typed);
        return inspector().describe(client(path), path);
    }

    Fields withClaim(Fields row, Claim claim) {
        Stat stat = claim.stat();
        return withOwner(row.with("token", stat == null ? null : stat.czxid()), stat);
    }

    /** Adds who made a node, and when. Only a session's own server knows its address. */
    Fields withOwner(Fields row, @Nullable Stat node) {
        long id = node == null ? 0 : node.ephemeralOwner();
        if (sessions == null) {
            sessions = service(Sessions.class).list().stream()
                    .collect(Collectors.toMap(Sessions.Summary::id, each -> each));
        }
        Optional<Sessions.Summary> session = Optional.ofNullable(sessions.get(id));
        return row.with("session", id == 0 ? null : Shown.hex(id))
                .with("server", session.map(Sessions.Summary::serverId).orElse(null))
                .with(
                        "address",
                        session.map(Sessions.Summary::connection)
                                .map(link -> Shown.address(link.address()))
                                .orElse(null))
                .with("since", node == null ? null : Instant.ofEpochSecond(node.ctime() / 1000));
    }
}
