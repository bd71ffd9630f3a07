package io.paddock.admin.commands;

import static io.paddock.admin.commands.Command.report;

import io.netty.util.NetUtil;
import io.paddock.admin.commands.Command.Needs;
import io.paddock.api.Zxid;
import io.paddock.api.replication.EnsembleStatus;
import io.paddock.api.replication.EnsembleStatus.MemberStatus;
import io.paddock.api.replication.Role;
import io.paddock.internal.admin.ServerLine;
import io.paddock.json.Fields;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The commands about the ensemble. */
final class EnsembleCommands {
    private EnsembleCommands() {}

    static List<Command> all() {
        return List.of(
                report(
                        "leader lead",
                        Needs.SERVING,
                        call -> call.ensemble()
                                .map(EnsembleCommands::leader)
                                .orElseGet(() -> Answers.problem("server is not initialized"))),
                report(
                        "zabstate",
                        Needs.NOTHING,
                        call -> call.ensemble()
                                .flatMap(status ->
                                        status.member(status.serverId()).map(self -> zabState(status, self)))
                                .orElseGet(
                                        () -> new Fields().with("voting", false).with("zabstate", ""))),
                report("voting_view", Needs.SERVING, EnsembleCommands::votingView),
                report("observers obsr", Needs.SERVING, EnsembleCommands::observers),
                // No counts are kept for the links to observers, so there is nothing to reset.
                report("observer_connection_stat_reset orst", Needs.ADMIN, call -> new Fields()));
    }

    private static Fields leader(EnsembleStatus status) {
        String host = status.member(status.leaderId()).stream()
                .flatMap(leader -> ServerLine.of(leader.address()).quorum().stream())
                .map(InetSocketAddress::getHostString)
                .collect(Collectors.joining("|"));
        return new Fields()
                .with("is_leader", status.role() == Role.LEADER)
                .with("leader_id", status.leaderId())
                .with("leader_ip", host);
    }

    private static Fields zabState(EnsembleStatus status, MemberStatus self) {
        ServerLine line = ServerLine.of(self.address());
        return new Fields()
                .with("myid", self.id())
                .with("is_leader", status.role() == Role.LEADER)
                .with("quorum_address", addresses(line.quorum()))
                .with("election_address", addresses(line.election()))
                .with("client_address", client(line))
                .with("voting", self.voter())
                .with("last_zxid", Zxid.toString(self.committedZxid()))
                .with("zab_epoch", Zxid.epoch(self.committedZxid()))
                .with("zab_counter", Zxid.counter(self.committedZxid()))
                .with("zabstate", "broadcast");
    }

    /** They are this server's own addresses, so it takes all of them to be reachable. */
    private static Fields addresses(List<InetSocketAddress> addresses) {
        List<String> texts = texts(addresses);
        String first = texts.isEmpty() ? null : texts.get(0);
        return new Fields()
                .with("empty", texts.isEmpty())
                .with("all_addresses", texts)
                .with(
                        "wildcard_addresses",
                        addresses.stream()
                                .map(address -> "0.0.0.0:" + address.getPort())
                                .toList())
                .with(
                        "all_ports",
                        addresses.stream().map(InetSocketAddress::getPort).toList())
                .with(
                        "all_host_strings",
                        addresses.stream().map(InetSocketAddress::getHostString).toList())
                .with("reachable_address", first)
                .with("all_reachable_addresses", texts)
                .with("all_reachable_addresses_or_all", texts)
                .with("reachable_or_one", first)
                .with("one", first);
    }

    private static Fields votingView(Call call) {
        var voters = new Fields();
        members(call).filter(MemberStatus::voter).forEach(member -> {
            ServerLine line = ServerLine.of(member.address());
            voters.with(
                    Long.toString(member.id()),
                    new Fields()
                            .with("server_addresses", texts(line.quorum()))
                            .with("election_addresses", texts(line.election()))
                            .with("client_address", client(line))
                            .with("learner_type", "participant"));
        });
        return new Fields().with("current_config", voters);
    }

    private static Fields observers(Call call) {
        boolean leads =
                call.ensemble().filter(status -> status.role() == Role.LEADER).isPresent();
        List<Fields> observers = members(call)
                .filter(member -> leads && member.role() == Role.OBSERVER)
                .map(member -> new Fields()
                        .with(
                                "remote_socket_address",
                                "/"
                                        + String.join(
                                                "|",
                                                texts(ServerLine.of(member.address())
                                                        .quorum())))
                        .with("sid", member.id())
                        .with("queued_packets", member.lag())
                        .with("last_zxid", member.lastZxid()))
                .toList();
        return new Fields().with("synced_observers", observers.size()).with("observers", observers);
    }

    private static Stream<MemberStatus> members(Call call) {
        return call.ensemble().stream().flatMap(status -> status.members().stream());
    }

    private static @Nullable String client(ServerLine line) {
        return line.client().map(NetUtil::toSocketAddressString).orElse(null);
    }

    private static List<String> texts(List<InetSocketAddress> addresses) {
        return addresses.stream().map(NetUtil::toSocketAddressString).toList();
    }
}
