package io.paddock.shell.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.paddock.api.RefusedException;
import io.paddock.api.Zxid;
import io.paddock.api.client.Client;
import io.paddock.api.client.Node;
import io.paddock.api.replication.EnsembleStatus;
import io.paddock.api.replication.EnsembleStatus.MemberStatus;
import io.paddock.api.replication.Role;
import io.paddock.internal.admin.Ensemble;
import io.paddock.json.Fields;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Shows and changes the ensemble. */
@Command(name = "ensemble")
final class EnsembleCommands extends CommandGroup {
    private static final long TRANSFER_LIMIT_SECONDS = 10;

    @Command(
            name = "status",
            description = "Shows each member's role, zxid and lag, and where their providers differ.",
            footer = "  ensemble:status")
    void status() throws IOException {
        EnsembleStatus status = current();
        out().report(new Fields()
                .with("ensemble", status.ensembleId())
                .with("server", status.serverId())
                .with("role", name(status.role()))
                .with("leader", status.leaderId() < 0 ? null : status.leaderId())
                .with("epoch", status.epoch())
                .with(
                        "members",
                        status.members().stream().map(EnsembleCommands::row).toList())
                .with("differences", differences(status.members()))
                .with(
                        "elections",
                        status.elections().stream().map(EnsembleCommands::row).toList()));
    }

    private static Fields row(MemberStatus member) {
        boolean known = member.role() != Role.LOOKING || member.lastZxid() != 0;
        return new Fields()
                .with("id", member.id())
                .with("role", known || member.problem().isEmpty() ? name(member.role()) : null)
                .with("voter", member.voter())
                .with("zxid", known ? Zxid.toString(member.committedZxid()) : null)
                .with("lag", known ? member.lag() : null)
                .with("address", member.address().isEmpty() ? null : member.address())
                .with("problem", member.problem().isEmpty() ? null : member.problem());
    }

    private static Fields row(EnsembleStatus.Election election) {
        return new Fields()
                .with(
                        "ended",
                        Instant.now()
                                .minusNanos(System.nanoTime() - election.endedNanos())
                                .truncatedTo(ChronoUnit.SECONDS))
                .with("epoch", election.epoch())
                .with("leader", election.leaderId())
                .with("millis", election.duration().toMillis())
                .with("reason", election.reason());
    }

    /** Each provider that some members report and others do not. */
    static List<Fields> differences(List<MemberStatus> members) {
        List<MemberStatus> reporting =
                members.stream().filter(member -> !member.facts().isEmpty()).toList();
        var holders = new TreeMap<String, List<Long>>();
        for (MemberStatus member : reporting) {
            Stream.of(Ensemble.ACL_SCHEMES, Ensemble.REAPERS)
                    .forEach(kind -> Stream.of(
                                    member.facts().getOrDefault(kind, "").split(",", -1))
                            .filter(name -> !name.isEmpty())
                            .forEach(name -> holders.computeIfAbsent(kind + " " + name, key -> new ArrayList<>())
                                    .add(member.id())));
        }
        return holders.entrySet().stream()
                .filter(provider -> provider.getValue().size() < reporting.size())
                .map(provider -> new Fields()
                        .with("provider", provider.getKey())
                        .with("installedOn", provider.getValue())
                        .with(
                                "missingOn",
                                reporting.stream()
                                        .map(MemberStatus::id)
                                        .filter(id -> !provider.getValue().contains(id))
                                        .toList()))
                .toList();
    }

    @Command(
            name = "add",
            description = {
                "Adds members, or changes their addresses or roles.",
                "It needs reconfigEnabled. Start a new member first."
            },
            footer = "  ensemble:add 'server.4=zk4:2888:3888;2181'")
    void add(
            @Parameters(arity = "1..*", paramLabel = "MEMBER", description = "A server.N line, with its client port.")
                    List<String> members)
            throws Exception {
        for (String member : members) {
            if (!member.matches("server\\.\\d+=.+;.+")) {
                throw CommandFailure.misuse(
                        member + " is not a line such as 'server.4=zk4:2888:3888;2181'. The ; needs the quotes");
            }
        }
        reconfigure("ensemble:add " + String.join(" ", members), members, List.of());
    }

    @Command(
            name = "remove",
            description = {"Removes members.", "It needs reconfigEnabled."},
            footer = "  ensemble:remove 4")
    void remove(@Parameters(arity = "1..*", paramLabel = "ID") List<Long> ids) throws Exception {
        ids.forEach(this::member);
        reconfigure("ensemble:remove " + ids, List.of(), ids);
    }

    private void reconfigure(String action, List<String> joining, List<Long> leaving) throws Exception {
        try {
            Node config = Client.await(shell().client(true, action).reconfigure(joining, leaving, Client.ANY_VERSION));
            out().list(new String(requireNonNull(config.data()), UTF_8).lines());
        } catch (RefusedException e) {
            throw switch (e.code()) {
                case BAD_ARGUMENTS ->
                    new CommandFailure(
                            "Refused: a line is malformed, two addresses clash, or too few voters would be left");
                case UNIMPLEMENTED ->
                    new CommandFailure(
                            "A standalone server has no membership. Give it a server.N line and standaloneEnabled=false");
                default -> e;
            };
        }
    }

    @Command(name = "transfer", description = "Hands leadership to another voter.", footer = "  ensemble:transfer 2")
    void transfer(@Parameters(paramLabel = "ID") long id) throws IOException, InterruptedException {
        MemberStatus member = member(id);
        if (!member.voter() || member.role() == Role.LOOKING) {
            throw new CommandFailure(
                    "Member " + id + " cannot lead: " + (member.voter() ? "it is not in sync" : "it is no voter"));
        }
        service(Ensemble.class).transferLeadership(id);
        long deadline = System.nanoTime() + SECONDS.toNanos(TRANSFER_LIMIT_SECONDS);
        while (current().leaderId() != id || current().role() == Role.LOOKING) {
            if (System.nanoTime() - deadline > 0) {
                throw new CommandFailure("Member " + id + " did not take over within " + TRANSFER_LIMIT_SECONDS + " s");
            }
            Thread.sleep(10);
        }
        out().result("Member " + id + " leads", new Fields().with("leader", id));
    }

    private MemberStatus member(long id) {
        return current().member(id).orElseThrow(() -> new CommandFailure("There is no member " + id));
    }

    private EnsembleStatus current() {
        return service(Ensemble.class)
                .status()
                .orElseThrow(() -> new CommandFailure("The quorum bundle is not running"));
    }

    private static String name(Role role) {
        return role.name().toLowerCase(Locale.ROOT);
    }
}
