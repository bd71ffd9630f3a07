package io.paddock.migration.state;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.paddock.api.NodeKind;
import io.paddock.internal.QuotaFigures;
import io.paddock.tree.Acl;
import io.paddock.wire.Slice;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Counts what a tree holds, for the operator. */
public final class Census {
    private static final byte[] QUOTA_LIMITS = ("/" + QuotaFigures.LIMITS_NODE).getBytes(US_ASCII);

    private final Map<NodeKind, Integer> unusual = new EnumMap<>(NodeKind.class);
    private final Set<String> schemes = new TreeSet<>();
    private final int sessions;
    private int nodes;
    private int quotas;
    private int largestData;

    public Census(int sessions) {
        this.sessions = sessions;
    }

    public void count(Slice path, NodeKind kind, @Nullable Slice data, Acl acl) {
        nodes++;
        if (kind != NodeKind.PERSISTENT) {
            unusual.merge(kind, 1, Integer::sum);
        }
        largestData = Math.max(largestData, data == null ? 0 : data.length());
        if (!acl.equals(Acl.OPEN)) {
            acl.entries().forEach(entry -> schemes.add(entry.scheme()));
        }
        int end = path.offset() + path.length();
        if (path.length() > QUOTA_LIMITS.length
                && Arrays.equals(path.array(), end - QUOTA_LIMITS.length, end, QUOTA_LIMITS, 0, QUOTA_LIMITS.length)
                && path.toText().startsWith(QuotaFigures.FOLDER + "/")) {
            quotas++;
        }
    }

    public int ttlNodes() {
        return unusual.getOrDefault(NodeKind.TTL, 0);
    }

    /** Those that some ACL names. */
    public Set<String> schemes() {
        return schemes;
    }

    public int largestData() {
        return largestData;
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "%,d nodes (%,d ephemeral, %,d container, %,d TTL), %s and %s",
                nodes,
                unusual.getOrDefault(NodeKind.EPHEMERAL, 0),
                unusual.getOrDefault(NodeKind.CONTAINER, 0),
                ttlNodes(),
                counted(sessions, "session"),
                counted(quotas, "quota"));
    }

    private static String counted(int count, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
    }
}
