package io.paddock.internal.offline;

import io.paddock.api.Zxid;
import io.paddock.api.replication.Snapshot;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.Iterator;
import java.util.function.BiConsumer;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import java.util.zip.CheckedOutputStream;

/**
 * A backup's header, and its format: a snapshot's records, each followed by a checksum of everything up to there.
 *
 * @param id random, and the same in every copy of one backup
 */
public record Backup(long id, long zxid, Instant taken) {
    static final int MAGIC = 0x5044_4b42;

    private static final int VERSION = 1;
    private static final int BUFFER_BYTES = 128 << 10;

    /** Writes a backup of {@code snapshot}, and flushes {@code target}. */
    public static Backup write(Snapshot snapshot, OutputStream target, Progress progress) throws IOException {
        var backup = new Backup(
                new SecureRandom().nextLong(), snapshot.zxid(), Instant.ofEpochMilli(System.currentTimeMillis()));
        var crc = new CRC32C();
        var out = new DataOutputStream(new CheckedOutputStream(new BufferedOutputStream(target, BUFFER_BYTES), crc));
        out.writeInt(MAGIC);
        out.writeInt(VERSION);
        out.writeLong(backup.id);
        out.writeLong(backup.zxid);
        out.writeLong(backup.taken.toEpochMilli());
        out.writeInt((int) crc.getValue());
        progress.begin("Writing the backup");
        for (Iterator<Snapshot.Item> items = snapshot.items(); items.hasNext(); ) {
            Snapshot.Item item = items.next();
            writeRecord(out, crc, item.key(), item.value());
            progress.advance(item.key().length + item.value().length);
        }
        writeRecord(out, crc, new byte[0], new byte[0]);
        out.flush();
        return backup;
    }

    private static void writeRecord(DataOutputStream out, CRC32C crc, byte[] key, byte[] value) throws IOException {
        out.writeInt(key.length);
        out.writeInt(value.length);
        // The lengths have a checksum of their own, so that a damaged one is not taken for a huge record.
        out.writeInt((int) crc.getValue());
        out.write(key);
        out.write(value);
        out.writeInt((int) crc.getValue());
    }

    /**
     * Reads a backup to its end, and gives {@code records} each key and value once it has proved sound.
     *
     * @param name what messages call the source
     */
    public static Backup read(InputStream source, String name, BiConsumer<byte[], byte[]> records, Progress progress)
            throws IOException {
        var in = new Input(source, name);
        try {
            Backup backup = in.header();
            progress.begin("Reading the backup");
            for (Snapshot.Item item = in.record(); item.key().length > 0; item = in.record()) {
                records.accept(item.key(), item.value());
                progress.advance(item.key().length + item.value().length);
            }
            in.end();
            return backup;
        } catch (EOFException e) {
            throw new IOException(name + " is not a whole backup: it is cut short after offset " + in.sound + ".", e);
        }
    }

    /** Such as {@code 0x100000002, taken 2030-01-01T12:00:00Z}. */
    public String describe() {
        return "zxid " + Zxid.toString(zxid) + ", taken " + Instant.ofEpochSecond(taken.getEpochSecond());
    }

    private static final class Input {
        private final CRC32C crc = new CRC32C();
        private final DataInputStream in;
        private final String name;
        private long sound;

        Input(InputStream source, String name) {
            in = new DataInputStream(new CheckedInputStream(new BufferedInputStream(source, BUFFER_BYTES), crc));
            this.name = name;
        }

        Backup header() throws IOException {
            if (in.readInt() != MAGIC) {
                throw new IOException(name + " is not a Paddock backup. If it is compressed, unpack it first.");
            }
            int version = in.readInt();
            if (version > VERSION) {
                throw new IOException(name + " has format version " + version + ", and this release reads only up to "
                        + VERSION + ". Use the newer release of Paddock that wrote it.");
            }
            var backup = new Backup(in.readLong(), in.readLong(), Instant.ofEpochMilli(in.readLong()));
            verify(2 * Integer.BYTES + 3 * Long.BYTES);
            return backup;
        }

        Snapshot.Item record() throws IOException {
            int keyLength = in.readInt();
            int valueLength = in.readInt();
            verify(2 * Integer.BYTES);
            if (keyLength < 0 || valueLength < 0) {
                throw damage("a length is negative");
            }
            var item = new Snapshot.Item(in.readNBytes(keyLength), in.readNBytes(valueLength));
            verify((long) keyLength + valueLength);
            return item;
        }

        void end() throws IOException {
            if (in.read() >= 0) {
                throw damage("more follows its end");
            }
        }

        private void verify(long bytesRead) throws IOException {
            if ((int) crc.getValue() != in.readInt()) {
                throw damage("a checksum is wrong");
            }
            sound += bytesRead + Integer.BYTES;
        }

        private IOException damage(String problem) {
            return new IOException(name + " is damaged after offset " + sound + ": " + problem + ".");
        }
    }
}
