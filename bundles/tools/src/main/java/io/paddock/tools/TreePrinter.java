package io.paddock.tools;

import io.paddock.api.NodeKind;
import io.paddock.api.Stat;
import io.paddock.api.Zxid;
import io.paddock.protocol.NodePath;
import io.paddock.tree.Node;
import io.paddock.tree.NodeCursor;
import io.paddock.tree.Session;
import io.paddock.tree.Tree;
import io.paddock.wire.Slice;
import java.io.PrintStream;
import java.time.Instant;

/** Prints the sessions and then the nodes, one a line, each parent before its children. */
record TreePrinter(PrintStream out) {
    void print(Tree tree) {
        for (Session session : tree.sessions()) {
            out.println("session " + Session.describe(session.id()) + " server="
                    + session.attachment().serverId() + " timeout="
                    + session.attachment().timeoutMillis());
        }
        for (var nodes = new NodeCursor(tree); nodes.next(); ) {
            Slice path = nodes.path().length() == 0 ? NodePath.ROOT.slice() : nodes.path();
            out.println(Words.bytes(path) + " " + describe(nodes.node()));
        }
    }

    private static String describe(Node node) {
        Stat stat = node.stat();
        return Words.of(node.kind())
                + (node.kind() == NodeKind.EPHEMERAL ? " owner=" + Session.describe(node.ephemeralOwner()) : "")
                + (node.kind() == NodeKind.TTL ? " ttl=" + node.ttlMillis() : "")
                + " czxid=" + Zxid.toString(stat.czxid())
                + " mzxid=" + Zxid.toString(stat.mzxid())
                + " pzxid=" + Zxid.toString(stat.pzxid())
                + " ctime=" + Instant.ofEpochMilli(stat.ctime())
                + " mtime=" + Instant.ofEpochMilli(stat.mtime())
                + " version=" + stat.version()
                + " cversion=" + stat.cversion()
                + " aversion=" + stat.aversion()
                + " acl=" + Words.acl(node.acl())
                + " data=" + Words.bytes(node.data());
    }
}
