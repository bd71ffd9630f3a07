package io.paddock.migration.state;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.paddock.protocol.NodePath;
import io.paddock.wire.Slice;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import java.util.zip.CRC32;

/**
 * What ZooKeeper recorded as the digest of its whole tree after one transaction.
 *
 * @param file where it is recorded
 */
public record Digest(long zxid, long value, Path file) {
    public static final int VERSION = 2;

    private static final NodePath UNCOVERED = NodePath.of("/zookeeper/");

    /** ZooKeeper encodes paths in its JVM's default charset, which is ASCII where no locale is set. */
    public boolean matches(Database database) {
        return value == of(database, UnaryOperator.identity())
                || value == of(database, path -> Slice.of(path.toText().getBytes(US_ASCII)));
    }

    private static long of(Database database, UnaryOperator<Slice> encoding) {
        return database.sum(node -> termOf(node, encoding.apply(node.path())));
    }

    private static long termOf(Znode node, Slice path) {
        if (!isCovered(path)) {
            return 0;
        }
        var crc = new CRC32();
        crc.update(path.array(), path.offset(), path.length());
        node.digestInto(crc);
        return crc.getValue();
    }

    private static boolean isCovered(Slice path) {
        int length = UNCOVERED.length();
        return path.length() < length
                || !Arrays.equals(
                        path.array(),
                        path.offset(),
                        path.offset() + length,
                        UNCOVERED.slice().array(),
                        0,
                        length);
    }
}
