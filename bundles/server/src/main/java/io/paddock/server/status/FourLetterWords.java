package io.paddock.server.status;

import io.paddock.api.Zxid;
import io.paddock.api.replication.Role;
import io.paddock.server.context.Context;
import io.paddock.server.feed.Feed;
import io.paddock.server.feed.Situation;
import io.paddock.server.feed.Situation.Offer;
import io.paddock.tree.Tree;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Answers four-letter words in the shapes that ZooKeeper's tools parse. */
public final class FourLetterWords {
    private static final String NOT_SERVING = "This ZooKeeper instance is not currently serving requests\n";
    private static final List<String> PROPERTIES = List.of(
            "java.version",
            "java.vendor",
            "java.home",
            "java.class.path",
            "java.library.path",
            "java.io.tmpdir",
            "java.compiler",
            "os.name",
            "os.arch",
            "os.version",
            "user.name",
            "user.home",
            "user.dir");

    private final Context context;
    private final Feed feed;
    private final Supplier<Traffic> traffic;
    private final Map<String, Supplier<String>> answers =
            Map.of("ruok", () -> "imok", "srvr", this::srvr, "isro", this::isro, "envi", FourLetterWords::envi);

    public FourLetterWords(Context context, Feed feed, Supplier<Traffic> traffic) {
        this.context = context;
        this.feed = feed;
        this.traffic = traffic;
    }

    public Optional<String> answer(String word) {
        return Optional.ofNullable(answers.get(word))
                .map(answer -> context.settings().allowsWord(word)
                        ? answer.get()
                        : word + " is not executed because it is not in the whitelist.\n");
    }

    private String isro() {
        Situation situation = feed.situation();
        if (situation.role() != Role.LOOKING) {
            return "rw";
        }
        return isReadOnly(situation) ? "ro" : "null";
    }

    private String srvr() {
        Situation situation = feed.situation();
        boolean readOnly = isReadOnly(situation);
        if (situation.role() == Role.LOOKING && !readOnly) {
            return NOT_SERVING;
        }
        Traffic total = traffic.get();
        Tree tree = feed.tree();
        return "Zookeeper version: " + Version.TEXT + "\n"
                + (readOnly ? "READ-ONLY mode; serving only read-only clients\n" : "")
                + "Latency min/avg/max: " + latency(total) + "\n"
                + "Received: " + total.received() + "\n"
                + "Sent: " + total.sent() + "\n"
                // The connection that asks has no lane.
                + "Connections: " + (total.connections() + 1) + "\n"
                + "Outstanding: " + total.outstanding() + "\n"
                + "Zxid: " + Zxid.toString(tree.zxid()) + "\n"
                + "Mode: " + (readOnly ? "read-only" : situation.role().name().toLowerCase(Locale.ROOT)) + "\n"
                // ZooKeeper counts the root twice.
                + "Node count: " + (tree.nodeCount() + 1) + "\n";
    }

    private boolean isReadOnly(Situation situation) {
        return situation.offer(context.settings(), feed.tree(), context.clock().nanos()) == Offer.READ_ONLY;
    }

    private static String latency(Traffic total) {
        if (total.answered() == 0) {
            return "0/0.0/0";
        }
        return String.format(
                Locale.ROOT,
                "%d/%.4f/%d",
                total.minLatency(),
                (double) total.totalLatency() / total.answered(),
                total.maxLatency());
    }

    private static String envi() {
        Runtime runtime = Runtime.getRuntime();
        return "Environment:\nzookeeper.version=" + Version.TEXT + "\n"
                // Asking the resolver could block the event loop.
                + "host.name=" + Objects.requireNonNullElse(System.getenv("HOSTNAME"), "<NA>") + "\n"
                + PROPERTIES.stream()
                        .map(key -> key + "=" + System.getProperty(key, "<NA>") + "\n")
                        .collect(Collectors.joining())
                + "os.memory.free=" + (runtime.freeMemory() >> 20) + "MB\n"
                + "os.memory.max=" + (runtime.maxMemory() >> 20) + "MB\n"
                + "os.memory.total=" + (runtime.totalMemory() >> 20) + "MB\n";
    }
}
