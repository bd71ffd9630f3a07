package io.paddock.admin.commands;

import static io.paddock.admin.commands.Command.report;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.netty.util.NetUtil;
import io.paddock.admin.commands.Command.Needs;
import io.paddock.api.acl.AuthenticationException;
import io.paddock.api.replication.Role;
import io.paddock.internal.monitor.ConnectionStatus;
import io.paddock.internal.monitor.ZooKeeperReports;
import io.paddock.json.Fields;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** The commands about connections, sessions and watches. They leave out the paths that the caller may not list. */
final class ClientCommands {
    private ClientCommands() {}

    static List<Command> all() {
        return List.of(
                report("connections cons", Needs.SERVING, call -> withConnections(new Fields(), call, true)),
                report("connection_stat_reset crst", Needs.ADMIN, call -> {
                    call.monitor().resetConnections();
                    return new Fields();
                }),
                report("dump", Needs.SERVING, ClientCommands::dump),
                report("watch_summary wchs", Needs.SERVING, ClientCommands::watchSummary),
                report(
                        "watches wchc",
                        Needs.SERVING,
                        call -> new Fields()
                                .with(
                                        "session_id_to_watched_paths",
                                        only(call.visible(), call.reports().watchedPaths()))),
                report("watches_by_path wchp", Needs.SERVING, ClientCommands::watchesByPath));
    }

    static Fields withConnections(Fields answer, Call call, boolean withSessions) throws IOException {
        List<Fields> plain = new ArrayList<>();
        List<Fields> secure = new ArrayList<>();
        for (ConnectionStatus connection : call.monitor().connections()) {
            Fields fields = connection(connection);
            (connection.secure() ? secure : plain).add(withSessions ? withSession(fields, connection) : fields);
        }
        return answer.with("connections", plain).with("secure_connections", secure);
    }

    private static Fields connection(ConnectionStatus connection) {
        return new Fields()
                .with("remote_socket_address", NetUtil.toSocketAddressString(connection.address()))
                .with("interest_ops", connection.paused() ? 0 : 1)
                .with("outstanding_requests", connection.outstanding())
                .with("packets_received", connection.received())
                .with("packets_sent", connection.sent());
    }

    private static Fields withSession(Fields fields, ConnectionStatus connection) {
        return fields.with("session_id", connection.sessionId())
                .with("last_operation", connection.last().operation())
                .with("established", connection.sinceMillis())
                .with("session_timeout", connection.timeoutMillis())
                .with("last_cxid", connection.last().xid())
                .with("last_zxid", connection.last().zxid())
                .with(
                        "last_response_time",
                        NANOSECONDS.toMillis(connection.last().atNanos()))
                .with("last_latency", NANOSECONDS.toMillis(connection.latency().last()))
                .with("min_latency", NANOSECONDS.toMillis(connection.latency().min()))
                .with("avg_latency", NANOSECONDS.toMillis(connection.latency().mean()))
                .with("max_latency", NANOSECONDS.toMillis(connection.latency().max()));
    }

    private static Fields dump(Call call) throws IOException, InterruptedException, AuthenticationException {
        Role role = call.monitor().status().role();
        boolean leads = role == Role.LEADER || role == Role.STANDALONE;
        return new Fields()
                .with("expiry_time_to_session_ids", leads ? call.reports().expiries() : Map.of())
                .with(
                        "session_id_to_ephemeral_paths",
                        only(call.visible(), call.monitor().ephemerals()));
    }

    private static Fields watchSummary(Call call) throws IOException {
        ZooKeeperReports.WatchSummary summary = call.reports().watchSummary();
        return new Fields()
                .with("num_connections", summary.connections())
                .with("num_paths", summary.paths())
                .with("num_total_watches", summary.watches());
    }

    private static Fields watchesByPath(Call call) throws IOException, InterruptedException, AuthenticationException {
        Predicate<String> visible = call.visible();
        Map<String, List<Long>> byPath = new LinkedHashMap<>(call.reports().watchingSessions());
        byPath.keySet().removeIf(visible.negate());
        return new Fields().with("path_to_session_ids", byPath);
    }

    private static Map<Long, List<String>> only(Predicate<String> visible, Map<Long, List<String>> bySession) {
        Map<Long, List<String>> shown = new LinkedHashMap<>();
        bySession.forEach((session, paths) ->
                shown.put(session, paths.stream().filter(visible).toList()));
        shown.values().removeIf(List::isEmpty);
        return shown;
    }
}
