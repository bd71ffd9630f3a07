package io.paddock.migration.state;

import io.paddock.api.NodeKind;
import io.paddock.api.Stat;
import io.paddock.tree.Acl;
import io.paddock.tree.Tree;
import io.paddock.tree.TreeAssembler;
import io.paddock.tree.TreeSnapshot;
import io.paddock.wire.MalformedException;
import java.util.Arrays;

/** Turns replayed nodes and sessions into Paddock's tree. It throws {@link MalformedException} if they do not add up. */
public final class Conversion {
    private static final byte[] CONFIG = Tree.CONFIG.slice().toArray();

    private final Database database;
    private final TreeAssembler assembler;
    private final Census census;
    private long newestZxid;

    public Conversion(Database database, long zxid) {
        this.database = database;
        assembler = new TreeAssembler(zxid);
        census = new Census(database.sessions().size());
    }

    public TreeSnapshot run() {
        database.sessions().forEach((id, timeout) -> assembler.addSession(id, Passwords.of(id), timeout));
        database.forEach(this::add);
        return assembler.build();
    }

    private void add(Znode node) {
        Acl acl = node.acl;
        if (acl == null) {
            throw new MalformedException("the ACL of " + node.path().toText() + " is missing");
        }
        Stat stat = node.stat();
        long owner = stat.ephemeralOwner();
        NodeKind kind =
                owner != 0 && database.sessions().containsKey(owner) ? NodeKind.EPHEMERAL : Owners.kindOf(owner);
        long life = kind == NodeKind.TTL ? Owners.ttlMillis(owner) : owner;
        assembler.addNode(node.path(), kind, life, node.data(), acl, stat, Integer.toUnsignedLong(stat.cversion()));
        census.count(node.path(), kind, node.data(), acl);
        // The config node's mzxid is the version in the dynamic file, which may be from before a wipe.
        if (stat.mzxid() > newestZxid && !Arrays.equals(node.path().toArray(), CONFIG)) {
            newestZxid = stat.mzxid();
        }
        newestZxid = Math.max(newestZxid, stat.pzxid());
    }

    public Census census() {
        return census;
    }

    /** The newest change that a node shows. */
    public long newestZxid() {
        return newestZxid;
    }
}
