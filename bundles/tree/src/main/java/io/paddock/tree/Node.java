package io.paddock.tree;

import io.paddock.api.NodeKind;
import io.paddock.api.Stat;
import io.paddock.protocol.NodePath;
import io.paddock.wire.Slice;
import io.paddock.wire.WireWriter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A znode and everything below it. It knows its name, but not its path. */
public final class Node extends Keyed {
    private final Acl acl;
    private final int aclVersion;
    private final Family family;

    Node(byte[] content, Acl acl, int aclVersion, Family family) {
        super(content);
        this.acl = acl;
        this.aclVersion = aclVersion;
        this.family = family;
    }

    /** The reverse of {@link #compact}. */
    static Node expand(Object stored) {
        return stored instanceof Node node ? node : new Node((byte[]) stored, Acl.OPEN, 0, Family.NONE);
    }

    /** What a parent stores: just the packed content, if that says it all. */
    Object compact() {
        return isPlain() ? packed : this;
    }

    boolean isPlain() {
        return acl.isOpen() && aclVersion == 0 && family.size() == 0 && family.everCreated() == 0;
    }

    Family family() {
        return family;
    }

    Node with(Family changed) {
        return new Node(packed, acl, aclVersion, changed);
    }

    Node withAcl(Acl changed, int version) {
        return new Node(packed, changed, version, family);
    }

    Node withData(@Nullable Slice data, int version, long zxid, long time) {
        return new Node(Content.modified(packed, data, version, zxid, time), acl, aclVersion, family);
    }

    /** The same node as far as its stat's versions, zxids and times go. */
    Node rewritten(Slice data) {
        return new Node(Content.rewritten(packed, data), acl, aclVersion, family);
    }

    /** The node at {@code path}, taking this one as the root. */
    @Nullable
    Node find(NodePath path) {
        if (path.isRoot()) {
            return this;
        }
        if (!path.isAbsolute()) {
            return null;
        }
        Node node = this;
        for (int start = 1; node != null && start <= path.length(); ) {
            int end = path.segmentEnd(start);
            node = node.child(path, start, end);
            start = end + 1;
        }
        return node;
    }

    @Nullable
    Node child(NodePath path, int nameStart, int nameEnd) {
        Object child = family.children().get(path.slice().array(), nameStart, nameEnd);
        return child == null ? null : expand(child);
    }

    public boolean hasChild(Slice name) {
        return family.children().get(name) != null;
    }

    /** The first {@code limit} names of children that are not below {@code from}. */
    public List<String> childNames(Slice from, int limit) {
        List<String> names = new ArrayList<>();
        family.children()
                .visitFrom(
                        from,
                        child -> names.size() < limit
                                && names.add(Keyed.keyOf(child).toText()));
        return names;
    }

    /** Writes the children's names as the protocol's list of strings. */
    public void writeChildNames(WireWriter out) {
        out.writeInt(family.size());
        family.children().forEach(child -> {
            // A key is already a length and its bytes.
            byte[] content = Keyed.packedOf(child);
            out.writeRaw(content, 0, Keyed.keyEnd(content));
        });
    }

    public @Nullable Slice data() {
        return Content.data(packed);
    }

    public int dataLength() {
        return Content.dataLength(packed);
    }

    public Acl acl() {
        return acl;
    }

    public NodeKind kind() {
        return Content.kind(packed);
    }

    public int version() {
        return Content.version(packed);
    }

    public int aclVersion() {
        return aclVersion;
    }

    public int childCount() {
        return family.size();
    }

    public int descendantCount() {
        return family.descendants();
    }

    public long nextSequence() {
        return family.everCreated();
    }

    /** The owning session, or 0. */
    public long ephemeralOwner() {
        return kind() == NodeKind.EPHEMERAL ? Content.life(packed) : 0;
    }

    /** The time to live, or 0. */
    public long ttlMillis() {
        return kind() == NodeKind.TTL ? Content.life(packed) : 0;
    }

    public Stat stat() {
        long czxid = Content.czxid(packed);
        // Every child has counted once for its create, and each that is gone once more for its delete.
        int childVersion = (int) (2 * family.everCreated() - family.size());
        return new Stat(
                czxid,
                Content.mzxid(packed),
                Content.ctime(packed),
                Content.mtime(packed),
                version(),
                childVersion,
                aclVersion,
                ephemeralOwner(),
                Content.dataLength(packed),
                family.size(),
                Math.max(czxid, family.pzxid()));
    }
}
