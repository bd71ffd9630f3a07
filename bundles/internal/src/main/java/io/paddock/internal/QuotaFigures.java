package io.paddock.internal;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a quota's two nodes hold, in ZooKeeper's text: the limits in one, and the usage, as {@code count} and {@code bytes},
 * in the other. The quota of {@code /a} lives in {@code /zookeeper/quota/a}.
 */
public record QuotaFigures(long count, long bytes, long countHardLimit, long byteHardLimit) {
    public static final String FOLDER = "/zookeeper/quota";
    public static final String LIMITS_NODE = "zookeeper_limits";
    public static final String USAGE_NODE = "zookeeper_stats";

    public static final long UNSET = -1;
    public static final QuotaFigures NONE = new QuotaFigures(UNSET, UNSET, UNSET, UNSET);

    public static QuotaFigures usage(long count, long bytes) {
        return new QuotaFigures(count, bytes, UNSET, UNSET);
    }

    /** Anyone may write these nodes, so a figure that is absent, negative or no number is unset. */
    public static QuotaFigures parse(String text) {
        Map<String, String> figures = new HashMap<>();
        for (String item : text.replace(';', ',').split(",", -1)) {
            String[] parts = item.split("=", -1);
            if (parts.length > 1) {
                figures.put(parts[0].strip(), parts[1].strip());
            }
        }
        return new QuotaFigures(
                number(figures.get("count")),
                number(figures.get("bytes")),
                number(figures.get("countHardLimit")),
                number(figures.get("byteHardLimit")));
    }

    private static long number(@Nullable String text) {
        try {
            return text == null ? UNSET : Math.max(UNSET, Long.parseLong(text));
        } catch (NumberFormatException e) {
            return UNSET;
        }
    }

    /** The stray {@code =} is ZooKeeper's: it keeps its older parsers working. */
    public String text() {
        String soft = "count=" + count + ",bytes=" + bytes;
        return countHardLimit == UNSET && byteHardLimit == UNSET
                ? soft
                : soft + "=;byteHardLimit=" + byteHardLimit + ";countHardLimit=" + countHardLimit;
    }
}
