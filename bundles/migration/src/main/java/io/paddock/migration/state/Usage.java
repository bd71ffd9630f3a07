package io.paddock.migration.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.paddock.api.Stat;
import io.paddock.internal.QuotaFigures;
import io.paddock.protocol.NodePath;
import io.paddock.wire.Slice;
import java.util.LinkedHashMap;
import java.util.Map;

/** ZooKeeper logs no change of a quota's usage, and counts it afresh at each start. So does an import. */
public final class Usage {
    private static final String SUFFIX = "/" + QuotaFigures.USAGE_NODE;

    private long nodes;
    private long bytes;

    private Usage() {}

    public static void recount(Database database) {
        Map<Znode, NodePath> subjects = new LinkedHashMap<>();
        database.forEach(NodePath.of(QuotaFigures.FOLDER), node -> {
            String path = node.path().toText();
            if (path.endsWith(SUFFIX)) {
                subjects.put(
                        node,
                        NodePath.of(path.substring(QuotaFigures.FOLDER.length(), path.length() - SUFFIX.length())));
            }
        });
        subjects.forEach((node, subject) -> {
            var usage = new Usage();
            database.forEach(subject, usage::add);
            Stat stat = node.stat();
            byte[] text = QuotaFigures.usage(usage.nodes, usage.bytes).text().getBytes(UTF_8);
            node.setData(Slice.of(text), stat.version(), stat.mzxid(), stat.mtime());
        });
    }

    private void add(Znode node) {
        Slice data = node.data();
        nodes++;
        bytes += data == null ? 0 : data.length();
    }
}
