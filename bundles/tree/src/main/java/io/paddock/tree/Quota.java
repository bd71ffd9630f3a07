package io.paddock.tree;

import io.paddock.internal.QuotaFigures;
import io.paddock.protocol.NodePath;

/**
 * The limits on a subtree, and what it uses.
 *
 * @param path the top of the subtree
 */
public record Quota(NodePath path, QuotaFigures limits, QuotaFigures usage) {
    /** Whether a change by so many nodes and bytes would leave one of the two that it moves above its hard limit. */
    public boolean forbids(long moreNodes, long moreBytes) {
        return (moreNodes != 0 && isAbove(usage.count() + moreNodes, limits.countHardLimit()))
                || (moreBytes != 0 && isAbove(usage.bytes() + moreBytes, limits.byteHardLimit()));
    }

    public boolean isAboveSoftLimit() {
        return isAbove(usage.count(), limits.count()) || isAbove(usage.bytes(), limits.bytes());
    }

    private static boolean isAbove(long used, long limit) {
        return limit != QuotaFigures.UNSET && used > limit;
    }
}
