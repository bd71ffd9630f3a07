package io.paddock.storage.file;

import io.paddock.api.storage.Checkpoint;
import io.paddock.api.storage.DurableFiles;
import io.paddock.api.storage.SnapshotStore;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Keeps each checkpoint whole in one file. */
final class FileSnapshots implements SnapshotStore {
    private static final Pattern NAME = Pattern.compile("snapshot-([0-9a-f]{16})-([0-9a-f]{16})");
    /** The lengths of the key and the value, and the checksum; or a zero and the digest. */
    private static final int RECORD_HEADER_BYTES = 12;
    /** A longer record repeats its length, so that a damaged one cannot claim the whole heap. */
    private static final int LONG_RECORD = 64 << 10;
    /** Unsynced bytes pile up in front of the log's syncs on a shared disk. */
    private static final int SYNC_SPACING = 4 << 20;

    private final Path directory;
    private @Nullable ByteBuffer buffer;

    FileSnapshots(Path directory) {
        this.directory = directory;
    }

    @Override
    public List<Checkpoint> list() throws IOException {
        return Folders.list(directory, NAME).stream()
                .map(name -> new Checkpoint(
                        HexFormat.fromHexDigitsToLong(name.group(1)), HexFormat.fromHexDigitsToLong(name.group(2))))
                .toList();
    }

    @Override
    public void write(Checkpoint checkpoint, Content content) throws IOException {
        if (buffer == null) {
            buffer = Output.newBuffer();
        }
        ByteBuffer borrowed = buffer;
        DurableFiles.replace(fileOf(checkpoint), channel -> {
            var output = new Output(channel, 0, borrowed);
            FileKind.SNAPSHOT.writeTo(output.room(FileKind.BYTES));
            content.writeTo(new RecordWriter(channel, output));
            output.flush();
        });
    }

    @Override
    public void read(Checkpoint checkpoint, Sink sink) throws IOException {
        Path file = fileOf(checkpoint);
        long offset = 0;
        try (var input = new Input(file, Long.MAX_VALUE)) {
            FileKind.SNAPSHOT.expectIn(input.next(FileKind.BYTES));
            do {
                offset = input.position();
            } while (readRecord(input, sink));
        } catch (IOException e) {
            throw new IOException(file + " at offset " + offset + ": " + e.getMessage(), e);
        }
    }

    private static boolean readRecord(Input input, Sink sink) throws IOException {
        ByteBuffer header = input.next(RECORD_HEADER_BYTES);
        int keyLength = header.getInt();
        if (keyLength == 0) {
            sink.end(header.getLong());
            return false;
        }
        int valueLength = header.getInt();
        int checksum = header.getInt();
        long length = (long) keyLength + valueLength;
        if (keyLength < 0
                || valueLength < 0
                || (length > LONG_RECORD && input.next(Long.BYTES).getLong() != length)) {
            throw new IOException("a record's length is damaged");
        }
        sink.put(input.bytes(keyLength), input.bytes(valueLength), checksum);
        return true;
    }

    @Override
    public void delete(Checkpoint checkpoint) throws IOException {
        DurableFiles.delete(fileOf(checkpoint));
    }

    @Override
    public void close() {}

    private Path fileOf(Checkpoint checkpoint) {
        return directory.resolve("snapshot-" + Folders.hex(checkpoint.number()) + "-" + Folders.hex(checkpoint.zxid()));
    }

    private static final class RecordWriter implements Sink {
        private final FileChannel channel;
        private final Output output;
        private long synced;

        RecordWriter(FileChannel channel, Output output) {
            this.channel = channel;
            this.output = output;
        }

        @Override
        public void put(byte[] key, byte[] value, int checksum) throws IOException {
            output.room(RECORD_HEADER_BYTES)
                    .putInt(key.length)
                    .putInt(value.length)
                    .putInt(checksum);
            long length = (long) key.length + value.length;
            if (length > LONG_RECORD) {
                output.room(Long.BYTES).putLong(length);
            }
            output.put(key);
            output.put(value);
            if (output.position() - synced > SYNC_SPACING) {
                channel.force(false);
                synced = output.position();
            }
        }

        @Override
        public void end(long digest) throws IOException {
            output.room(RECORD_HEADER_BYTES).putInt(0).putLong(digest);
        }
    }
}
