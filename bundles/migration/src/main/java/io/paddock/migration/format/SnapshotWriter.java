package io.paddock.migration.format;

import io.paddock.api.storage.DurableFiles;
import io.paddock.migration.state.Census;
import io.paddock.migration.state.Owners;
import io.paddock.migration.state.Znode;
import io.paddock.protocol.Fields;
import io.paddock.tree.Acl;
import io.paddock.tree.Node;
import io.paddock.tree.NodeCursor;
import io.paddock.tree.Session;
import io.paddock.tree.Tree;
import io.paddock.wire.WireWriter;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.Adler32;

/** Writes a tree as one consistent, uncompressed snapshot, from which ZooKeeper starts without a log. */
public final class SnapshotWriter {
    private static final int WRITE_BYTES = 256 << 10;

    private final Tree tree;
    private final FileChannel channel;
    private final WireWriter out = new WireWriter(2 * WRITE_BYTES);
    private final Adler32 checksum = new Adler32();
    private long written;

    private SnapshotWriter(Tree tree, FileChannel channel) {
        this.tree = tree;
        this.channel = channel;
    }

    /** Writes the file into {@code folder}, and returns what it holds. */
    public static Census write(Tree tree, Path folder) throws IOException {
        List<Session> sessions = new ArrayList<>();
        tree.sessions().forEach(sessions::add);
        var census = new Census(sessions.size());
        Map<Acl, Long> aclKeys = new LinkedHashMap<>();
        for (var nodes = new NodeCursor(tree); nodes.next(); ) {
            Node node = nodes.node();
            census.count(nodes.path(), node.kind(), node.data(), node.acl());
            if (!node.acl().equals(Acl.OPEN)) {
                aclKeys.putIfAbsent(node.acl(), aclKeys.size() + 1L);
            }
        }
        DurableFiles.replace(
                folder.resolve(DataFiles.SNAPSHOT + Long.toHexString(tree.zxid())),
                channel -> new SnapshotWriter(tree, channel).write(sessions, aclKeys));
        return census;
    }

    private void write(List<Session> sessions, Map<Acl, Long> aclKeys) throws IOException {
        out.writeInt(SnapshotReader.MAGIC).writeInt(SnapshotReader.VERSION).writeLong(-1);
        out.writeList(
                sessions,
                (to, session) ->
                        to.writeLong(session.id()).writeInt(session.attachment().timeoutMillis()));
        out.writeList(
                aclKeys.entrySet(),
                (to, entry) -> Fields.writeAcl(
                        to.writeLong(entry.getValue()), entry.getKey().entries()));
        for (var nodes = new NodeCursor(tree); nodes.next(); ) {
            Node node = nodes.node();
            out.writeSlice(nodes.path())
                    .writeSlice(node.data())
                    .writeLong(aclKeys.getOrDefault(node.acl(), SnapshotReader.OPEN_ACL_KEY));
            Znode.writeStat(out, node.stat(), (int) node.nextSequence(), Owners.of(node));
            if (out.size() >= WRITE_BYTES) {
                flush();
            }
        }
        out.writeString(SnapshotReader.END);
        flush();
        out.writeLong(checksum.getValue()).writeString(SnapshotReader.END);
        flush();
    }

    private void flush() throws IOException {
        checksum.update(out.array(), 0, out.size());
        DurableFiles.write(channel, ByteBuffer.wrap(out.array(), 0, out.size()), written);
        written += out.size();
        out.clear();
    }
}
