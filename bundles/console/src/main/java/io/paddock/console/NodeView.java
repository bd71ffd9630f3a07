package io.paddock.console;

import io.paddock.api.AclEntry;
import io.paddock.api.ErrorCode;
import io.paddock.api.Permission;
import io.paddock.api.RefusedException;
import io.paddock.api.Stat;
import io.paddock.api.client.Node;
import io.paddock.api.viewer.Viewer;
import io.paddock.internal.admin.Shown;
import java.time.Instant;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One node, and a page of its children.
 *
 * @param refusal empty, or why the viewer sees nothing of the node
 * @param next the name that begins the next page, or null on the last
 */
record NodeView(
        String refusal,
        @Nullable Data data,
        Map<String, Object> stat,
        List<Entry> acl,
        List<Child> children,
        @Nullable String next) {
    private static final int SHOWN_BYTES = 64 * 1024;

    /** {@code shown} is the text, or in hexadecimal if it is not UTF-8. */
    record Data(String shown, boolean binary, boolean cut) {}

    record Entry(String scheme, String id, List<String> permissions) {}

    /** The counts are null if the viewer may not read the child. */
    record Child(
            String name,
            @Nullable Integer children,
            @Nullable Integer bytes,
            boolean ephemeral) {}

    static NodeView of(Viewer viewer, String path, String from) {
        try {
            Node node = viewer.get(path);
            List<String> names = viewer.children(path, from, Capped.ROWS + 1);
            return new NodeView(
                    "",
                    dataOf(node.data()),
                    fieldsOf(node.stat()),
                    viewer.acl(path).entries().stream().map(NodeView::entry).toList(),
                    names.stream()
                            .limit(Capped.ROWS)
                            .map(name -> child(viewer, path, name))
                            .toList(),
                    names.size() > Capped.ROWS ? names.get(Capped.ROWS) : null);
        } catch (RefusedException refused) {
            String why = refused.code() == ErrorCode.NO_AUTH
                    ? "Its ACL does not let you read this node. Sign in as someone who may."
                    : "There is no such node.";
            return new NodeView(why, null, Map.of(), List.of(), List.of(), null);
        }
    }

    private static @Nullable Data dataOf(byte @Nullable [] bytes) {
        if (bytes == null) {
            return null;
        }
        String text = Shown.utf8(bytes);
        if (text == null) {
            String hex = HexFormat.ofDelimiter(" ").formatHex(bytes, 0, Math.min(bytes.length, SHOWN_BYTES));
            return new Data(hex, true, bytes.length > SHOWN_BYTES);
        }
        return new Data(text.substring(0, Math.min(text.length(), SHOWN_BYTES)), false, text.length() > SHOWN_BYTES);
    }

    private static Map<String, Object> fieldsOf(Stat stat) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("ctime", Instant.ofEpochMilli(stat.ctime()).toString());
        fields.put("mtime", Instant.ofEpochMilli(stat.mtime()).toString());
        fields.put("czxid", Shown.hex(stat.czxid()));
        fields.put("mzxid", Shown.hex(stat.mzxid()));
        fields.put("pzxid", Shown.hex(stat.pzxid()));
        fields.put("version", stat.version());
        fields.put("cversion", stat.cversion());
        fields.put("aversion", stat.aversion());
        fields.put("dataLength", stat.dataLength());
        fields.put("numChildren", stat.numChildren());
        fields.put("ephemeralOwner", Shown.hex(stat.ephemeralOwner()));
        return fields;
    }

    private static Entry entry(AclEntry entry) {
        return new Entry(
                entry.scheme(),
                entry.id(),
                Stream.of(Permission.values())
                        .filter(entry::allows)
                        .map(Texts::word)
                        .toList());
    }

    private static Child child(Viewer viewer, String parent, String name) {
        try {
            Stat stat = viewer.stat((parent.equals("/") ? "/" : parent + "/") + name);
            return new Child(name, stat.numChildren(), stat.dataLength(), stat.ephemeralOwner() != 0);
        } catch (RefusedException hidden) {
            return new Child(name, null, null, false);
        }
    }
}
