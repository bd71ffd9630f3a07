package io.paddock.server.monitor;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.paddock.api.replication.EnsembleStatus;
import io.paddock.api.replication.Role;
import io.paddock.internal.admin.ServerLine;
import io.paddock.internal.admin.Sessions;
import io.paddock.internal.monitor.ZooKeeperReports;
import io.paddock.internal.platform.Settings;
import io.paddock.internal.storage.StorageAdmin;
import io.paddock.server.context.Context;
import io.paddock.server.feed.Feed;
import io.paddock.server.session.OwnedSessions;
import io.paddock.server.session.SessionTimer;
import io.paddock.server.state.ReplicaMeter;
import io.paddock.tree.Node;
import io.paddock.tree.Session;
import io.paddock.tree.Tree;
import io.paddock.wire.Slice;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/** Puts the monitor's facts under the names that ZooKeeper's tools know. */
public final class Reports implements ZooKeeperReports {
    private static final long DEFAULT_TRACE_MASK = 306;
    private static final String PROPERTIES = "java.version java.vendor java.home java.class.path java.library.path"
            + " java.io.tmpdir java.compiler os.name os.arch os.version user.name user.home user.dir";

    private final Context context;
    private final Feed feed;
    private final OwnedSessions owned;
    private final ReplicaMeter replica;
    private final ServerMonitor monitor;
    private volatile long traceMask = DEFAULT_TRACE_MASK;

    public Reports(Context context, Feed feed, OwnedSessions owned, ReplicaMeter replica, ServerMonitor monitor) {
        this.context = context;
        this.feed = feed;
        this.owned = owned;
        this.replica = replica;
        this.monitor = monitor;
    }

    @Override
    public Map<String, Object> monitor() {
        return MonitorKeys.of(monitor.status(), monitor.metrics());
    }

    @Override
    public Map<String, Object> configuration() {
        Map<String, String> settings = new HashMap<>();
        monitor.host()
                .services(Settings.class)
                .forEach(service -> service.list().forEach(setting -> settings.put(setting.key(), setting.value())));
        Function<String, Long> number = key -> wholeNumber(settings.getOrDefault(key, ""));
        Optional<EnsembleStatus.MemberStatus> self =
                monitor.ensemble().flatMap(status -> status.member(context.serverId()));
        ServerLine line =
                ServerLine.of(self.map(EnsembleStatus.MemberStatus::address).orElse(""));
        boolean standalone = feed.situation().role() == Role.STANDALONE;
        StorageAdmin.Status storage = storage();

        Map<String, Object> keys = new LinkedHashMap<>();
        keys.put(
                "clientPort",
                line.client().map(address -> (long) address.getPort()).orElse(number.apply("clientPort")));
        keys.put("secureClientPort", number.apply("secureClientPort"));
        keys.put("dataDir", storage.snapshots().directory().toAbsolutePath().toString());
        keys.put("dataDirSize", storage.snapshots().bytes());
        keys.put("dataLogDir", storage.log().directory().toAbsolutePath().toString());
        keys.put("dataLogSize", storage.log().bytes());
        keys.put("tickTime", number.apply("tickTime"));
        keys.put("maxClientCnxns", number.apply("maxClientCnxns"));
        keys.put("minSessionTimeout", (long) context.settings().minSessionMillis());
        keys.put("maxSessionTimeout", (long) context.settings().maxSessionMillis());
        keys.put("clientPortListenBacklog", number.apply("clientPortListenBacklog"));
        keys.put("serverId", standalone ? 0 : context.serverId());
        if (!standalone && !line.quorum().isEmpty()) {
            keys.put("initLimit", number.apply("initLimit"));
            keys.put("syncLimit", number.apply("syncLimit"));
            keys.put("electionAlg", 3L);
            keys.put("electionPort", (long) line.election().get(0).getPort());
            keys.put("quorumPort", (long) line.quorum().get(0).getPort());
            keys.put("peerType", self.orElseThrow().voter() ? 0L : 1L);
        }
        return keys;
    }

    /** A checked setting, which may be hexadecimal. {@link Long#decode} would take a leading zero for octal. */
    private static long wholeNumber(String text) {
        if (text.isEmpty()) {
            return -1;
        }
        return text.regionMatches(true, 0, "0x", 0, 2) ? Long.parseLong(text.substring(2), 16) : Long.parseLong(text);
    }

    /** The text of {@code /zookeeper/config}. */
    String membership() {
        Node config = feed.tree().find(Tree.CONFIG);
        Slice text = config == null ? null : config.data();
        return text == null ? "" : text.toText();
    }

    StorageAdmin.Status storage() {
        try {
            return monitor.host().services(StorageAdmin.class).stream()
                    .findFirst()
                    .orElseThrow(() -> new IOException("no bundle offers storage"))
                    .status();
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }

    @Override
    public Map<String, String> environment() {
        Runtime runtime = Runtime.getRuntime();
        Map<String, String> keys = new LinkedHashMap<>();
        keys.put("zookeeper.version", Version.TEXT);
        keys.put("host.name", hostName());
        for (String key : PROPERTIES.split(" ", -1)) {
            keys.put(key, System.getProperty(key, "<NA>"));
        }
        keys.put("os.memory.free", (runtime.freeMemory() >> 20) + "MB");
        keys.put("os.memory.max", (runtime.maxMemory() >> 20) + "MB");
        keys.put("os.memory.total", (runtime.totalMemory() >> 20) + "MB");
        return keys;
    }

    private static String hostName() {
        try {
            return InetAddress.getLocalHost().getHostName();
        } catch (UnknownHostException unknown) {
            return "<NA>";
        }
    }

    @Override
    public Map<Long, List<String>> watchedPaths() {
        Map<Long, List<String>> bySession = new LinkedHashMap<>();
        monitor.watches().forEach((session, watches) -> {
            List<String> paths = watches.stream()
                    .filter(watch -> !watch.kind().equals("child"))
                    .map(Sessions.Watch::path)
                    .distinct()
                    .toList();
            if (!paths.isEmpty()) {
                bySession.put(session, paths);
            }
        });
        return bySession;
    }

    @Override
    public Map<String, List<Long>> watchingSessions() {
        Map<String, List<Long>> byPath = new LinkedHashMap<>();
        watchedPaths()
                .forEach((session, paths) -> paths.forEach(path ->
                        byPath.computeIfAbsent(path, key -> new ArrayList<>(1)).add(session)));
        return byPath;
    }

    @Override
    public WatchSummary watchSummary() {
        Collection<List<String>> watched = watchedPaths().values();
        return new WatchSummary(
                watched.size(),
                watched.stream().flatMap(List::stream).distinct().count(),
                watched.stream().mapToLong(List::size).sum());
    }

    @Override
    public Map<Long, List<Long>> expiries() {
        long nanos = context.clock().nanos();
        long millis = context.clock().millis();
        Map<Long, List<Long>> bySecond = new TreeMap<>();
        for (Session session : feed.tree().sessions()) {
            SessionTimer timer = owned.timer(session);
            long left =
                    timer == null ? session.attachment().timeoutMillis() : NANOSECONDS.toMillis(timer.nanosLeft(nanos));
            bySecond.computeIfAbsent(((millis + left) / 1000 + 1) * 1000, second -> new ArrayList<>())
                    .add(session.id());
        }
        return bySecond;
    }

    /** Every session's timeout, in milliseconds. */
    Map<Long, Integer> timeouts() {
        Map<Long, Integer> bySession = new LinkedHashMap<>();
        feed.tree()
                .sessions()
                .forEach(session ->
                        bySession.put(session.id(), session.attachment().timeoutMillis()));
        return bySession;
    }

    @Override
    public List<Digest> digests() {
        return replica.digests();
    }

    @Override
    public long traceMask() {
        return traceMask;
    }

    @Override
    public void setTraceMask(long mask) {
        traceMask = mask;
    }
}
