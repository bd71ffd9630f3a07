package io.paddock.migration.format;

import io.paddock.api.AclEntry;
import io.paddock.api.Stat;
import io.paddock.migration.state.Owners;
import io.paddock.tree.Node;
import io.paddock.tree.NodeCursor;
import io.paddock.tree.Tree;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.server.DataNode;
import org.apache.zookeeper.server.DataTree;

/** Both kinds of tree as lines that can be compared: all that a client or a later write can tell of each node. */
final class Dumps {
    private Dumps() {}

    static SortedMap<String, String> of(Tree tree) {
        SortedMap<String, String> lines = new TreeMap<>();
        for (var nodes = new NodeCursor(tree); nodes.next(); ) {
            Node node = nodes.node();
            lines.put(
                    nodes.path().toText(),
                    line(
                            node.data() == null ? null : node.data().toArray(),
                            node.stat(),
                            node.acl().entries(),
                            node.nextSequence(),
                            Owners.of(node)));
        }
        return lines;
    }

    static SortedMap<String, String> of(DataTree tree) throws KeeperException {
        SortedMap<String, String> lines = new TreeMap<>();
        for (Deque<String> paths = new ArrayDeque<>(List.of("")); !paths.isEmpty(); ) {
            String path = paths.pop();
            DataNode node = tree.getNode(path);
            var stat = new org.apache.zookeeper.data.Stat();
            List<AclEntry> acl = tree.getACL(path, stat).stream()
                    .map(entry -> new AclEntry(
                            entry.getPerms(),
                            entry.getId().getScheme(),
                            entry.getId().getId()))
                    .toList();
            lines.put(
                    path,
                    line(node.getData(), convert(stat), acl, node.stat.getCversion(), node.stat.getEphemeralOwner()));
            node.getChildren().forEach(child -> paths.push(path + "/" + child));
        }
        return lines;
    }

    private static Stat convert(org.apache.zookeeper.data.Stat stat) {
        return new Stat(
                stat.getCzxid(),
                stat.getMzxid(),
                stat.getCtime(),
                stat.getMtime(),
                stat.getVersion(),
                stat.getCversion(),
                stat.getAversion(),
                stat.getEphemeralOwner(),
                stat.getDataLength(),
                stat.getNumChildren(),
                stat.getPzxid());
    }

    private static String line(byte[] data, Stat stat, List<AclEntry> acl, long nextSequence, long storedOwner) {
        return "data " + Arrays.hashCode(data) + " " + stat + " " + acl + " next " + nextSequence + " owner "
                + storedOwner;
    }

    static Map<Long, Integer> sessionsOf(Tree tree) {
        Map<Long, Integer> timeouts = new HashMap<>();
        tree.sessions()
                .forEach(session ->
                        timeouts.put(session.id(), session.attachment().timeoutMillis()));
        return timeouts;
    }
}
