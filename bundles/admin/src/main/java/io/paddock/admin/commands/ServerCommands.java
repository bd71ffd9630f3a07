package io.paddock.admin.commands;

import static io.paddock.admin.commands.Command.report;

import io.paddock.admin.commands.Command.Needs;
import io.paddock.api.replication.Role;
import io.paddock.internal.monitor.ServerStatus;
import io.paddock.internal.monitor.Sizes;
import io.paddock.internal.monitor.Traffic;
import io.paddock.internal.platform.Setting;
import io.paddock.internal.platform.Settings;
import io.paddock.internal.storage.StorageAdmin;
import io.paddock.json.Fields;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The commands about one server. */
final class ServerCommands {
    private static final List<String> CONFIGURATION = List.of(
            "clientPort",
            "dataDir",
            "dataLogDir",
            "tickTime",
            "maxClientCnxns",
            "minSessionTimeout",
            "maxSessionTimeout",
            "serverId",
            "clientPortListenBacklog");

    /** Names of system properties whose values stay hidden. The command line may hold any of them. */
    private static final Pattern SECRET = Pattern.compile("(?i)pass|secret|digest|token|credential|key$|command");

    private ServerCommands() {}

    static List<Command> all() {
        return List.of(
                report("ruok", Needs.SERVING, call -> new Fields()),
                report(
                        "monitor mntr",
                        Needs.SERVING,
                        call -> Fields.of(call.reports().monitor())),
                report("server_stats srvr", Needs.SERVING, ServerCommands::serverStats),
                report(
                        "stats stat",
                        Needs.SERVING,
                        call -> ClientCommands.withConnections(serverStats(call), call, false)),
                report(
                        "is_read_only isro",
                        Needs.SERVING,
                        call -> new Fields()
                                .with("read_only", call.monitor().status().readOnly())),
                report("configuration conf config", Needs.SERVING, ServerCommands::configuration),
                report("initial_configuration icfg", Needs.SERVING, ServerCommands::settingsText),
                report(
                        "environment env envi",
                        Needs.NOTHING,
                        call -> Fields.of(call.reports().environment())),
                report("system_properties sysp", Needs.NOTHING, ServerCommands::systemProperties),
                report("get_trace_mask gtmk", Needs.NOTHING, ServerCommands::traceMask),
                report("set_trace_mask stmk", Needs.ADMIN, ServerCommands::setTraceMask),
                report("stat_reset srst", Needs.ADMIN, call -> {
                    call.monitor().resetTraffic();
                    return new Fields();
                }));
    }

    private static Fields serverStats(Call call) throws IOException {
        ServerStatus status = call.monitor().status();
        Traffic traffic = call.monitor().traffic();
        Map<String, Object> keys = call.reports().monitor();
        StorageAdmin.Status storage = call.storage();
        Fields stats = new Fields()
                .with("client_response_stats", sizes(traffic.replies()))
                .with("provider_null", false)
                .with("data_dir_size", storage.snapshots().bytes())
                .with("log_dir_size", storage.log().bytes())
                .with("last_processed_zxid", status.zxid())
                .with("num_alive_client_connections", traffic.connections())
                .with("fsync_threshold_exceed_count", keys.getOrDefault("fsync_threshold_exceed_count", 0))
                // ZooKeeper gives 0 for these too, whoever connects.
                .with("non_mtlsremote_conn_count", 0)
                .with("non_mtlslocal_conn_count", 0);
        Stream.of(
                        "packets_sent",
                        "packets_received",
                        "server_state",
                        "outstanding_requests",
                        "min_latency",
                        "avg_latency",
                        "max_latency",
                        "uptime",
                        "auth_failed_count")
                .forEach(key -> stats.with(key, keys.get(key)));
        Fields answer = new Fields()
                .with("version", status.version())
                .with("read_only", status.readOnly())
                .with("server_stats", stats)
                .with("client_response", sizes(traffic.replies()));
        if (status.role() == Role.LEADER) {
            answer.with("proposal_stats", sizes(status.proposals()));
        }
        return answer.with("node_count", status.zooKeeperNodeCount());
    }

    private static Fields sizes(Sizes sizes) {
        return new Fields()
                .with("last_buffer_size", sizes.last())
                .with("min_buffer_size", sizes.min())
                .with("max_buffer_size", sizes.max());
    }

    private static Fields configuration(Call call) throws IOException {
        Map<String, Object> keys = call.reports().configuration();
        var answer = new Fields();
        CONFIGURATION.forEach(
                key -> answer.with(key.replaceAll("(?=[A-Z])", "_").toLowerCase(Locale.ROOT), keys.get(key)));
        return answer;
    }

    /** The settings that are not at their defaults. The file itself may hold secrets. */
    private static Fields settingsText(Call call) throws IOException {
        String text = call.services().get(Settings.class).list().stream()
                .filter(setting -> !setting.source().equals("default"))
                .map(setting -> setting.key() + "=" + setting.value() + "\n")
                .collect(Collectors.joining());
        return new Fields().with("initial_configuration", text);
    }

    /** A setting may be secret by its type alone, and have come as a property with a prefix. */
    private static Fields systemProperties(Call call) throws IOException {
        List<String> secretKeys = call.services().get(Settings.class).list().stream()
                .filter(setting -> setting.value().equals(Setting.HIDDEN))
                .map(Setting::key)
                .toList();
        var answer = new Fields();
        for (String name : new TreeSet<>(System.getProperties().stringPropertyNames())) {
            boolean secret = SECRET.matcher(name).find() || secretKeys.stream().anyMatch(name::endsWith);
            answer.with(name, secret ? Setting.HIDDEN : System.getProperty(name));
        }
        return answer;
    }

    private static Fields traceMask(Call call) throws IOException {
        return new Fields().with("tracemask", call.reports().traceMask());
    }

    private static Fields setTraceMask(Call call) throws IOException {
        String usage = "setTraceMask requires long traceMask argument";
        Optional<String> mask = call.request().parameter("traceMask");
        if (mask.isEmpty()) {
            return Answers.problem(usage);
        }
        try {
            call.reports().setTraceMask(Long.parseLong(mask.get()));
            return traceMask(call);
        } catch (NumberFormatException notANumber) {
            return Answers.problem(usage + ", got " + mask.get());
        }
    }
}
