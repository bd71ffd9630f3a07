package io.paddock.storage.file;

import io.paddock.api.storage.DurableFiles;
import io.paddock.api.storage.TransactionLog;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A log in segment files, each named for its first key. */
final class FileLog implements TransactionLog {
    private static final Pattern TORN = Pattern.compile("torn-[0-9a-f]{16}-([0-9]{1,18})");
    private static final int TORN_KEPT = 3;

    /** A segment of this size ends at a purge, so that the next can free it even if the disk has no room to fill it. */
    private static final long WORTH_FREEING_BYTES = 8 << 20;

    private final Segments segments;
    private final Supplier<SegmentSize> sizes;
    private final BooleanSupplier direct;
    private final ByteBuffer buffer = Output.newBuffer();
    private @Nullable SegmentWriter writer;
    private volatile boolean purged;

    FileLog(Segments segments, Supplier<SegmentSize> sizes, BooleanSupplier direct) {
        this.direct = direct;
        this.segments = segments;
        this.sizes = sizes;
    }

    @Override
    public void append(long key, ByteBuffer batch) throws IOException {
        if (purged) {
            purged = false;
            if (writer != null && writer.size() >= WORTH_FREEING_BYTES) {
                closeWriter();
            }
        }
        if (writer == null || writer.isFull()) {
            closeWriter();
            writer = writerAt(segments.create(key), Segment.HEADER_BYTES);
        }
        writer.append(key, batch);
    }

    @Override
    public void flush() throws IOException {
        if (writer != null) {
            writer.flush();
        }
    }

    @Override
    public void sync() throws IOException {
        if (writer != null) {
            writer.sync();
        }
    }

    @Override
    public void read(long key, Visitor visitor) throws IOException {
        for (Segment segment : segments.from(key)) {
            if (!segment.read(key, visitor)) {
                return;
            }
        }
    }

    @Override
    public void truncateAfter(long key) throws IOException {
        closeWriter();
        segments.deleteAfter(key);
        Segment last = segments.holding(key);
        if (last != null) {
            writer = writerAt(last, last.endOf(key));
            writer.trim();
        }
    }

    @Override
    public void purgeBefore(long key) throws IOException {
        segments.deleteBefore(key);
        purged = true;
    }

    @Override
    public String locate(long key) throws IOException {
        List<Stretch> rest = stretchesAfter(key, 1);
        if (!rest.isEmpty()) {
            return rest.get(0).segment().at(rest.get(0).start());
        }
        Segment last = segments.holding(key);
        return last == null ? segments.directory().toString() : last.at(last.endOf(key));
    }

    @Override
    public Optional<String> saveAfter(long key) throws IOException {
        closeWriter();
        List<Stretch> rest = stretchesAfter(key, Integer.MAX_VALUE);
        if (rest.isEmpty()) {
            return Optional.empty();
        }
        deleteOldTornTails();
        Path copy = segments.directory().resolve("torn-" + Folders.hex(key) + "-" + System.currentTimeMillis());
        DurableFiles.replace(copy, channel -> {
            var output = new Output(channel, 0, buffer);
            for (Stretch stretch : rest) {
                stretch.copyTo(output);
            }
            output.flush();
        });
        return Optional.of(copy.toString());
    }

    /** Makes room for one more. */
    private void deleteOldTornTails() throws IOException {
        List<MatchResult> old = Folders.list(segments.directory(), TORN).stream()
                .sorted(Comparator.comparingLong(name -> -Long.parseLong(name.group(1))))
                .skip(TORN_KEPT - 1)
                .toList();
        for (MatchResult name : old) {
            DurableFiles.delete(segments.directory().resolve(name.group()));
        }
    }

    private List<Stretch> stretchesAfter(long key, int most) throws IOException {
        List<Stretch> stretches = new ArrayList<>();
        for (Segment segment : segments.from(key)) {
            var stretch = new Stretch(segment, segment.firstKey() > key ? Segment.HEADER_BYTES : segment.endOf(key));
            if (!stretch.isPadding()) {
                stretches.add(stretch);
            }
            if (stretches.size() == most) {
                break;
            }
        }
        return stretches;
    }

    @Override
    public void close() throws IOException {
        closeWriter();
    }

    private SegmentWriter writerAt(Segment segment, long offset) throws IOException {
        return new SegmentWriter(segment, offset, sizes.get(), direct.getAsBoolean(), buffer);
    }

    private void closeWriter() throws IOException {
        SegmentWriter closing = writer;
        writer = null;
        if (closing != null) {
            closing.close();
        }
    }

    /** A segment's bytes from an offset to its end. */
    private record Stretch(Segment segment, long start) {
        boolean isPadding() throws IOException {
            try (Input input = open()) {
                while (input.remaining() > 0) {
                    ByteBuffer bytes = input.next(1);
                    if (!bytes.equals(ByteBuffer.allocate(bytes.remaining()))) {
                        return false;
                    }
                    bytes.position(bytes.limit());
                }
                return true;
            }
        }

        void copyTo(Output output) throws IOException {
            try (Input input = open()) {
                while (input.remaining() > 0) {
                    output.put(input.next(1));
                }
            }
        }

        private Input open() throws IOException {
            var input = new Input(segment.file(), Long.MAX_VALUE);
            input.seek(start);
            return input;
        }
    }
}
