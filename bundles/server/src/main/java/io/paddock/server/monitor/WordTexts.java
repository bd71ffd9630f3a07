package io.paddock.server.monitor;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.paddock.api.Printable;
import io.paddock.api.Zxid;
import io.paddock.api.monitor.Durations;
import io.paddock.api.replication.Role;
import io.paddock.internal.monitor.ConnectionStatus;
import io.paddock.internal.monitor.ServerStatus;
import io.paddock.internal.monitor.Sizes;
import io.paddock.internal.monitor.Traffic;
import io.paddock.internal.monitor.ZooKeeperReports;
import io.paddock.internal.storage.StorageAdmin;
import io.paddock.server.context.Clock;
import io.paddock.tree.Session;
import io.paddock.wire.BigEndian;
import java.math.BigDecimal;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Writes one answer to a four-letter word, in the shape that ZooKeeper's tools parse. */
final class WordTexts {
    private final ServerMonitor monitor;
    private final Reports reports;
    private final Clock clock;
    private final ServerStatus status;

    /** It has no lane, but ZooKeeper lists and counts it as a connection. */
    private final InetSocketAddress asker;

    private final StringBuilder out = new StringBuilder();

    WordTexts(ServerMonitor monitor, Reports reports, Clock clock, InetSocketAddress asker) {
        this.monitor = monitor;
        this.reports = reports;
        this.clock = clock;
        this.status = monitor.status();
        this.asker = asker;
    }

    String of(String word, byte[] argument) {
        switch (word) {
            case "ruok" -> out.append("imok");
            case "isro" -> out.append(!status.isServing() ? "null" : status.readOnly() ? "ro" : "rw");
            case "gtmk" -> out.append(reports.traceMask());
            case "stmk" -> {
                reports.setTraceMask(BigEndian.getLong(argument, 0));
                out.append(reports.traceMask());
            }
            case "envi" -> {
                line("Environment:");
                reports.environment().forEach((key, value) -> line(key, "=", value));
            }
            default -> ofServing(word);
        }
        return out.toString();
    }

    private void ofServing(String word) {
        if (!status.isServing()) {
            add(ZooKeeperReports.NOT_SERVING, word.equals("hash") ? "" : "\n");
            return;
        }
        switch (word) {
            case "srvr" -> server(false);
            case "stat" -> server(true);
            case "cons" -> connections(true);
            case "mntr" -> monitorKeys();
            case "conf" -> configuration();
            case "dump" -> dump();
            case "wchs" -> watchSummary();
            case "wchc" -> watchesBySession();
            case "wchp" -> watchesByPath();
            case "dirs" -> directories();
            case "hash" -> reports.digests().forEach(each -> line(Long.toHexString(each.zxid()), ": ", each.digest()));
            case "srst" -> {
                monitor.resetTraffic();
                line("Server stats reset.");
            }
            case "crst" -> {
                monitor.resetConnections();
                line("Connection stats reset.");
            }
            default -> throw new AssertionError(word);
        }
    }

    private void server(boolean withClients) {
        line("Zookeeper version: ", status.version());
        if (status.readOnly()) {
            line("READ-ONLY mode; serving only read-only clients");
        }
        if (withClients) {
            line("Clients:");
            connections(false);
        }
        Traffic traffic = monitor.traffic();
        Durations latency = traffic.latency();
        line(
                "Latency min/avg/max: ",
                millis(latency.min()),
                "/",
                plain(latency.mean() / 1e6),
                "/",
                millis(latency.max()));
        line("Received: ", traffic.received());
        line("Sent: ", traffic.sent());
        line("Connections: ", traffic.connections() + 1);
        line("Outstanding: ", traffic.outstanding());
        line("Zxid: ", Zxid.toString(status.zxid()));
        line("Mode: ", status.mode());
        line("Node count: ", status.zooKeeperNodeCount());
        if (status.role() == Role.LEADER) {
            Sizes sizes = status.proposals();
            line("Proposal sizes last/min/max: ", sizes.last(), "/", sizes.min(), "/", sizes.max());
        }
    }

    private void connections(boolean withSessions) {
        for (ConnectionStatus each : monitor.connections()) {
            add(" ", address(each.address()), each.paused() ? "[0]" : "[1]");
            add("(queued=", each.outstanding(), ",recved=", each.received(), ",sent=", each.sent());
            if (withSessions && each.sessionId() != 0) {
                session(each);
            }
            line(")");
        }
        line(" ", address(asker), "[0](queued=0,recved=1,sent=0)");
        line();
    }

    private void session(ConnectionStatus each) {
        ConnectionStatus.Answer last = each.last();
        ConnectionStatus.Latency latency = each.latency();
        add(",sid=", Session.describe(each.sessionId()), ",lop=", last.operation());
        add(",est=", each.sinceMillis(), ",to=", each.timeoutMillis());
        if (last.xid() >= 0) {
            add(",lcxid=0x", Integer.toHexString(last.xid()));
        }
        add(",lzxid=", Zxid.toString(last.zxid()), ",lresp=", millis(last.atNanos()), ",llat=", millis(latency.last()));
        add(",minlat=", millis(latency.min()), ",avglat=", millis(latency.mean()), ",maxlat=", millis(latency.max()));
    }

    private void monitorKeys() {
        Map<String, Object> keys = reports.monitor();
        keys.computeIfPresent("num_alive_connections", (key, others) -> (Long) others + 1);
        keys.forEach((key, value) -> line("zk_", key, "\t", value instanceof Double real ? plain(real) : value));
    }

    private void configuration() {
        reports.configuration().forEach((key, value) -> line(key, "=", value));
        if (status.role() != Role.STANDALONE) {
            line("membership: ");
            add(reports.membership());
        }
    }

    private void directories() {
        StorageAdmin.Status storage = reports.storage();
        line("datadir_size: ", storage.snapshots().bytes());
        line("logdir_size: ", storage.log().bytes());
    }

    private void watchSummary() {
        ZooKeeperReports.WatchSummary summary = reports.watchSummary();
        line(summary.connections(), " connections watching ", summary.paths(), " paths");
        line("Total watches:", summary.watches());
    }

    private void watchesBySession() {
        reports.watchedPaths().forEach((session, paths) -> {
            line(Session.describe(session));
            paths.forEach(path -> line("\t", Printable.of(path)));
        });
        line();
    }

    private void watchesByPath() {
        reports.watchingSessions().forEach((path, sessions) -> {
            // A client may watch any text, which must not pass for a line of the answer.
            line(Printable.of(path));
            sessions.forEach(session -> line("\t", Session.describe(session)));
        });
        line();
    }

    private void dump() {
        Map<Long, List<Long>> expiries = reports.expiries();
        line("SessionTracker dump:");
        if (status.role() == Role.LEADER || status.role() == Role.STANDALONE) {
            buckets("Session Sets", expiries, Session::describe);
        } else {
            Map<Long, Integer> timeouts = reports.timeouts();
            line("Global Sessions(", timeouts.size(), "):");
            timeouts.forEach((session, timeout) -> line(Session.describe(session), "\t", timeout, "ms"));
        }
        Map<Long, List<String>> ephemerals = monitor.ephemerals();
        line("ephemeral nodes dump:");
        line("Sessions with Ephemerals (", ephemerals.size(), "):");
        ephemerals.forEach((session, paths) -> {
            line(Session.describe(session), ":");
            paths.forEach(path -> line("\t", Printable.of(path)));
        });
        line("Connections dump:");
        buckets("Connections Sets", connectionsByExpiry(expiries), text -> text);
    }

    /** A connection ends with its session. One that has none, as the asker's, is listed under the present. */
    private Map<Long, List<String>> connectionsByExpiry(Map<Long, List<Long>> expiries) {
        long now = clock.millis();
        Map<Long, Long> bySession = new HashMap<>();
        expiries.forEach((time, sessions) -> sessions.forEach(session -> bySession.put(session, time)));
        Map<Long, List<String>> byTime = new TreeMap<>();
        BiConsumer<InetSocketAddress, Long> list = (address, session) -> byTime.computeIfAbsent(
                        bySession.getOrDefault(session, now), time -> new ArrayList<>())
                .add("ip: " + address(address) + " sessionId: " + Session.describe(session));
        list.accept(asker, 0L);
        monitor.connections().forEach(each -> list.accept(each.address(), each.sessionId()));
        return byTime;
    }

    private <T> void buckets(String title, Map<Long, List<T>> byTime, Function<T, String> text) {
        var date = DateTimeFormatter.ofPattern("EEE MMM dd HH:mm:ss zzz yyyy", Locale.US)
                .withZone(ZoneId.systemDefault());
        line(
                title,
                " (",
                byTime.size(),
                ")/(",
                byTime.values().stream().mapToInt(List::size).sum(),
                "):");
        byTime.forEach((time, items) -> {
            line(items.size(), " expire at ", date.format(Instant.ofEpochMilli(time)), ":");
            items.forEach(item -> line("\t", text.apply(item)));
        });
    }

    /** Without the host name that an in-process client's address has. */
    private static String address(InetSocketAddress address) {
        String text = address.toString();
        return text.substring(text.indexOf('/'));
    }

    private static long millis(long nanos) {
        return NANOSECONDS.toMillis(nanos);
    }

    /** At most four decimals, at least one, and no exponent. */
    private static String plain(double value) {
        BigDecimal decimal = BigDecimal.valueOf(MonitorKeys.rounded(value)).stripTrailingZeros();
        return decimal.setScale(Math.max(1, decimal.scale())).toPlainString();
    }

    private void add(Object... parts) {
        for (Object part : parts) {
            out.append(part);
        }
    }

    private void line(Object... parts) {
        add(parts);
        out.append('\n');
    }
}
