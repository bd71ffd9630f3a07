package io.paddock.tree;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.paddock.internal.QuotaFigures;
import io.paddock.protocol.NodePath;
import io.paddock.wire.Slice;
import org.jspecify.annotations.Nullable;

/**
 * What a change does to a quota's usage node.
 *
 * @param path of the usage node
 * @param countedNodes how many nodes had to be visited to find out
 */
record UsageUpdate(NodePath path, Slice text, long countedNodes) {
    /** Null if no usage has moved. {@code root} has the change already. */
    static @Nullable UsageUpdate after(Node root, NodePath changed, int moreNodes, int moreBytes) {
        if (QuotaFolder.contains(changed)) {
            // A usage node that is made or written is filled in. One that goes hands its subtree to the quota above.
            NodePath subject = QuotaFolder.subjectOf(changed);
            QuotaFolder.Entry entry = subject == null ? null : QuotaFolder.over(root, subject);
            return entry == null ? null : recount(root, entry);
        }
        QuotaFolder.Entry entry = moreNodes == 0 && moreBytes == 0 ? null : QuotaFolder.over(root, changed);
        if (entry == null) {
            return null;
        }
        QuotaFigures before = entry.usage();
        long count = before.count() + moreNodes;
        long bytes = before.bytes() + moreBytes;
        // Imported data can hold anything.
        boolean plausible = before.count() >= 0 && before.bytes() >= 0 && count >= 0 && bytes >= 0;
        return plausible ? of(entry, QuotaFigures.usage(count, bytes), 0) : recount(root, entry);
    }

    private static UsageUpdate recount(Node root, QuotaFolder.Entry entry) {
        QuotaFigures usage = QuotaFolder.measure(root.find(entry.subject()));
        return of(entry, usage, usage.count());
    }

    private static UsageUpdate of(QuotaFolder.Entry entry, QuotaFigures usage, long countedNodes) {
        return new UsageUpdate(entry.usagePath(), Slice.of(usage.text().getBytes(UTF_8)), countedNodes);
    }
}
