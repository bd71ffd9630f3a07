package io.paddock.internal.offline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.paddock.api.replication.Snapshot;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class BackupTest {
    private static final List<String> RECORDS = List.of("a=one", "b=", "c=three");

    private final Progress quiet = new Progress(line -> {}, () -> 0);

    @TempDir
    Path folder;

    private record Records(List<String> texts) implements Snapshot {
        @Override
        public long zxid() {
            return 0x1_0000_0007L;
        }

        @Override
        public byte[] membership() {
            return null;
        }

        @Override
        public Iterator<Item> items() {
            return texts.stream()
                    .map(text -> text.split("=", -1))
                    .map(pair -> new Item(pair[0].getBytes(UTF_8), pair[1].getBytes(UTF_8)))
                    .iterator();
        }
    }

    private Backup write(OutputStream out) throws IOException {
        return Backup.write(new Records(RECORDS), out, quiet);
    }

    private byte[] bytes() throws IOException {
        var out = new ByteArrayOutputStream();
        write(out);
        return out.toByteArray();
    }

    private Backup read(byte[] bytes, List<String> records) throws IOException {
        return Backup.read(
                new ByteArrayInputStream(bytes),
                "b",
                (key, value) -> records.add(new String(key, UTF_8) + "=" + new String(value, UTF_8)),
                quiet);
    }

    @Test
    void givesBackItsHeaderAndRecords() throws IOException {
        var out = new ByteArrayOutputStream();
        Backup written = write(out);
        var records = new ArrayList<String>();
        assertThat(read(out.toByteArray(), records)).isEqualTo(written);
        assertThat(records).isEqualTo(RECORDS);
    }

    @Test
    void everyFlippedBitIsNoticedBeforeItsRecordIsUsed() throws IOException {
        byte[] sound = bytes();
        for (int bit = 0; bit < sound.length * Byte.SIZE; bit++) {
            byte[] damaged = sound.clone();
            damaged[bit / Byte.SIZE] ^= (byte) (1 << (bit % Byte.SIZE));
            var records = new ArrayList<String>();
            assertThatThrownBy(() -> read(damaged, records)).isInstanceOf(IOException.class);
            assertThat(records).isEqualTo(RECORDS.subList(0, records.size()));
        }
    }

    @Test
    void aBackupThatIsCutShortOrAddedToIsRefused() throws IOException {
        byte[] sound = bytes();
        for (int length = 0; length < sound.length; length++) {
            byte[] cut = Arrays.copyOf(sound, length);
            assertThatThrownBy(() -> read(cut, new ArrayList<>())).hasMessageContaining("cut short");
        }
        assertThatThrownBy(() -> read(Arrays.copyOf(sound, sound.length + 1), new ArrayList<>()))
                .hasMessageContaining("more follows its end");
    }

    @Test
    void aNewerFormatIsRefusedAsSuch() throws IOException {
        byte[] newer = bytes();
        newer[7] = 2;
        assertThatThrownBy(() -> read(newer, new ArrayList<>())).hasMessageContaining("format version 2");
    }

    @Test
    void theFileIsPrivateAndAFailedBackupLeavesTheLastOne() throws IOException {
        Path path = folder.resolve("backup");
        var file = new BackupFile(path.toString());
        file.write(this::write);
        Backup last = file.write(this::write);
        assertThatThrownBy(() -> file.write(out -> {
                    out.write(1);
                    throw new IOException("the server went away");
                }))
                .hasMessage("the server went away");
        assertThat(file.read((key, value) -> {}, quiet)).isEqualTo(last);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
                .isEqualTo("rw-------");
        assertThat(folder.toFile().list()).containsExactly("backup");
    }

    @Test
    void nothingButABackupIsReplaced() throws IOException {
        Path settings = Files.writeString(folder.resolve("zoo.cfg"), "dataDir=data");
        for (Path other : List.of(settings, folder)) {
            assertThatThrownBy(() -> new BackupFile(other.toString()).write(this::write))
                    .hasMessageContaining("is not a backup");
        }
        assertThat(settings).hasContent("dataDir=data");
    }

    @Test
    void longWorkSaysHowFarItIsEveryTwoSeconds() throws IOException {
        var lines = new ArrayList<String>();
        var seconds = new AtomicLong();
        var progress = new Progress(lines::add, () -> SECONDS.toNanos(seconds.getAndIncrement()));
        Backup.write(new Records(RECORDS), OutputStream.nullOutputStream(), progress);
        assertThat(lines).containsExactly("Writing the backup: 2 records, 0 MiB so far");
    }
}
