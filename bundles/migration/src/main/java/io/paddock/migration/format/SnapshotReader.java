package io.paddock.migration.format;

import io.paddock.api.AclEntry;
import io.paddock.migration.state.Database;
import io.paddock.migration.state.Digest;
import io.paddock.migration.state.Znode;
import io.paddock.protocol.Fields;
import io.paddock.tree.Acl;
import io.paddock.wire.MalformedException;
import io.paddock.wire.Slice;
import io.paddock.wire.WireReader;
import io.paddock.wire.WireWriter;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** Reads one of ZooKeeper's snapshots, and checks its seals. */
final class SnapshotReader {
    static final int MAGIC = 0x5A4B_534E;
    static final int VERSION = 2;
    static final long OPEN_ACL_KEY = -1;

    /** Ends the nodes, and each seal. */
    static final String END = "/";

    private static final byte[] OPEN_ACL = encode(Acl.OPEN);
    private static final int SEAL_BYTES = 13;
    private static final int DIGEST_PART_BYTES = 20 + SEAL_BYTES;
    private static final int READ_BYTES = 64 << 10;

    /**
     * @param reaches the newest zxid that the snapshot says it may reflect, or 0
     * @param digest that of the tree at some zxid, if the snapshot has one
     */
    record Content(
            Database database, long reaches, @Nullable Digest digest) {}

    private final SnapshotInput in;
    private final Map<Long, Acl> acls = new HashMap<>(Map.of(OPEN_ACL_KEY, Acl.OPEN));

    private SnapshotReader(InputStream source, long fileBytes) {
        in = new SnapshotInput(source, fileBytes);
    }

    /** Throws {@link EOFException} if the file was never finished. */
    static Content read(Path file) throws IOException {
        try (InputStream stored = Files.newInputStream(file);
                InputStream plain = decompressed(file.toString(), stored)) {
            return new SnapshotReader(plain, Files.size(file)).read(file.toString());
        } catch (MalformedException | ZipException e) {
            throw new DamagedFileException(file, "is damaged: " + e.getMessage());
        } catch (EOFException early) {
            if (endsWithSeal(file)) {
                throw new DamagedFileException(file, "is damaged: a length in it reaches beyond its end");
            }
            throw early;
        }
    }

    private static boolean endsWithSeal(Path file) throws IOException {
        try (var bytes = new RandomAccessFile(file.toFile(), "r")) {
            if (bytes.length() < SEAL_BYTES) {
                return false;
            }
            bytes.seek(bytes.length() - Integer.BYTES - END.length());
            return bytes.readInt() == END.length() && bytes.read() == END.charAt(0);
        }
    }

    private static InputStream decompressed(String name, InputStream stored) throws IOException {
        if (name.endsWith(".gz")) {
            return new GZIPInputStream(stored, READ_BYTES);
        }
        return name.endsWith(".snappy") ? new SnappyInput(stored) : stored;
    }

    private Content read(String name) throws IOException {
        if (in.readInt() != MAGIC) {
            throw new MalformedException("it does not begin as a snapshot");
        }
        in.skip(Integer.BYTES + Long.BYTES);
        Map<Long, Integer> sessions = new HashMap<>();
        for (int left = in.readInt(); left > 0; left--) {
            in.beginRecord();
            sessions.put(in.readLong(), in.readInt());
        }
        for (int left = in.readInt(); left > 0; left--) {
            acls.put(in.readLong(), readAcl());
        }
        Database database = readNodes();
        database.sessions().putAll(sessions);
        checkSeal();

        // The optional parts have no tags, and differ in length.
        Digest digest = null;
        if (in.has(DIGEST_PART_BYTES)) {
            long zxid = in.readLong();
            boolean known = in.readInt() == Digest.VERSION;
            long value = in.readLong();
            digest = known && zxid != 0 ? new Digest(zxid, value, Path.of(name)) : null;
            checkSeal();
        }
        long reaches = digest == null ? 0 : digest.zxid();
        if (in.has(1)) {
            reaches = Math.max(reaches, in.readLong());
            checkSeal();
        }
        return new Content(database, reaches, digest);
    }

    private Acl readAcl() throws IOException {
        in.beginRecord();
        for (int left = in.readInt(); left > 0; left--) {
            in.skip(Integer.BYTES);
            in.skipField();
            in.skipField();
        }
        return aclOf(new WireReader(in.record()));
    }

    /** ZooKeeper lets anyone at a node whose list is empty. */
    static Acl aclOf(WireReader fields) {
        // Nearly every logged create has this list, and comparing it is much cheaper than decoding it.
        Slice here = fields.readRaw(0);
        if (fields.remaining() >= OPEN_ACL.length
                && Arrays.equals(
                        here.array(), here.offset(), here.offset() + OPEN_ACL.length, OPEN_ACL, 0, OPEN_ACL.length)) {
            fields.readRaw(OPEN_ACL.length);
            return Acl.OPEN;
        }
        List<AclEntry> entries = Fields.readAcl(fields);
        return entries.isEmpty() ? Acl.OPEN : Acl.of(entries);
    }

    private static byte[] encode(Acl acl) {
        var out = new WireWriter();
        Fields.writeAcl(out, acl.entries());
        return out.toArray();
    }

    private Database readNodes() throws IOException {
        Znode root = readNode();
        if (root == null || root.path().length() != 0) {
            throw new MalformedException("its first node is not the root");
        }
        var database = new Database(root);
        Deque<Znode> ancestors = new ArrayDeque<>(List.of(root));
        for (Znode node = readNode(); node != null; node = readNode()) {
            while (!node.isChildOf(ancestors.element())) {
                ancestors.pop();
                if (ancestors.isEmpty()) {
                    throw new MalformedException("a node has no parent");
                }
            }
            database.load(ancestors.element(), node);
            ancestors.push(node);
        }
        return database;
    }

    private @Nullable Znode readNode() throws IOException {
        in.beginRecord();
        int pathLength = in.skipField();
        if (pathLength == END.length()) {
            return null;
        }
        if (pathLength < 0) {
            throw new MalformedException("a node has no path");
        }
        in.skipField();
        in.skip(Znode.TAIL_BYTES);
        Slice record = in.record();
        var node = new Znode(record.array(), record.offset());
        node.resolveAcl(acls);
        return node;
    }

    private void checkSeal() throws IOException {
        if (in.checksum() != in.readLong() || in.skipField() != END.length()) {
            throw new MalformedException("its checksum is wrong");
        }
    }
}
