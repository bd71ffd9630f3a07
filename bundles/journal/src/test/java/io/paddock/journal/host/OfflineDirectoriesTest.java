package io.paddock.journal.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.paddock.api.replication.Entry;
import io.paddock.api.replication.Standing;
import io.paddock.api.storage.StorageProvider;
import io.paddock.internal.offline.OfflineStorage;
import io.paddock.internal.offline.Progress;
import io.paddock.journal.JournalSettings;
import io.paddock.journal.ListMachine;
import io.paddock.journal.directory.Layout;
import io.paddock.journal.host.InstalledProviders.Offer;
import io.paddock.storage.file.FileLogProvider;
import io.paddock.storage.file.FileSnapshotProvider;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
final class OfflineDirectoriesTest {
    private static final Standing STANDING = new Standing("e", 7, 0, Map.of());

    private final Progress quiet = new Progress(line -> {}, () -> 0);

    @TempDir
    Path top;

    /** The file providers as {@link Host} names them: {@code a} can read in place, and {@code b} cannot. */
    private static <T extends Closeable> InstalledProviders<T> providers(StorageProvider<T> files) {
        var inPlace = new StorageProvider<T>() {
            @Override
            public String name() {
                return "a";
            }

            @Override
            public T open(Path directory) throws IOException {
                return files.open(directory);
            }

            @Override
            public Optional<T> openToRead(Path directory) throws IOException {
                return files.openToRead(directory);
            }
        };
        return new InstalledProviders<>(
                "setting",
                List.of(new Offer<>(inPlace, "bundle.a"), new Offer<>(Host.named("b", files::open), "bundle.b")));
    }

    private OfflineStorage offline(String provider) {
        return new OfflineDirectories(
                new Layout(top.resolve("data"), top.resolve("log"), provider, provider),
                () -> providers(new FileLogProvider()),
                () -> providers(new FileSnapshotProvider()));
    }

    /** Leaves a stopped server with two snapshots, and log after each. */
    private List<String> history(String provider) throws Exception {
        try (var host = new Host(top, provider, provider)) {
            host.settings = JournalSettings.checkpointingEvery(Long.MAX_VALUE);
            host.open();
            for (int i = 0; i < 2; i++) {
                host.append(20);
                host.storage.checkpoint();
            }
            host.append(20);
            return host.history();
        }
    }

    private List<String> recover(String provider, boolean serverRuns) throws IOException {
        var machine = new ListMachine();
        try (OfflineStorage.Reader data = offline(provider).reader(serverRuns, quiet)) {
            data.recover(machine);
        }
        return ListMachine.describe(machine.history());
    }

    private List<String> damage() throws IOException {
        try (OfflineStorage.Reader data = offline("a").reader(false, quiet)) {
            return data.findDamage(ListMachine::new);
        }
    }

    private List<Path> files(String prefix) throws IOException {
        try (Stream<Path> paths = Files.walk(top)) {
            return paths.filter(Files::isRegularFile)
                    .filter(path -> path.getFileName().toString().startsWith(prefix))
                    .sorted()
                    .toList();
        }
    }

    private List<String> everyByte() throws IOException {
        var files = new ArrayList<String>();
        for (Path file : files("")) {
            files.add(file + " " + Files.getLastModifiedTime(file) + " " + Arrays.hashCode(Files.readAllBytes(file)));
        }
        return files;
    }

    private static void flip(Path file, int offset) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        bytes[offset] ^= 1;
        Files.write(file, bytes);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a", "b"})
    void readingMakesNoneOfTheRepairsThatAStartWould(String provider) throws Exception {
        List<String> history = history(provider);
        List<Path> segments = files("segment-");
        Path last = segments.get(segments.size() - 1);
        Files.writeString(last, "torn", StandardOpenOption.APPEND);
        Files.writeString(last.resolveSibling("newest.tmp"), "unfinished");
        flip(files("snapshot-").get(1), 60);
        List<String> before = everyByte();

        assertThat(recover(provider, false)).isEqualTo(history);
        assertThat(everyByte()).isEqualTo(before);
    }

    @Test
    void theManifestSaysWhichProvidersToRead() throws Exception {
        List<String> history = history("a");
        assertThat(recover("b", false)).isEqualTo(history);
    }

    @Test
    void damageThatAStartWouldNotMeetIsFound() throws Exception {
        List<String> history = history("a");
        assertThat(damage()).isEmpty();
        Path snapshot = files("snapshot-").get(0);
        Path segment = files("segment-").get(2);
        flip(snapshot, 60);
        flip(segment, 60);

        assertThat(recover("a", false)).isEqualTo(history);
        assertThat(damage())
                .satisfiesExactly(
                        first -> assertThat(first).contains(snapshot.toString()),
                        second -> assertThat(second).contains(segment.toString()));
    }

    @Test
    void aReaderBesideAWriterSeesAtLeastWhatWasDurable() throws Exception {
        try (var host = new Host(top, "a", "a")) {
            host.settings = JournalSettings.checkpointingEvery(Long.MAX_VALUE);
            host.open().append(1);
            var writing = CompletableFuture.runAsync(() -> host.append(300));
            while (!writing.isDone()) {
                long durable = host.machine.committedZxid();
                List<String> read = recover("a", true);
                assertThat(read).hasSizeGreaterThanOrEqualTo((int) durable);
                assertThat(read).isEqualTo(host.history().subList(0, read.size()));
            }
            writing.join();
        }
    }

    private static ListMachine.Frozen snapshot() {
        return new ListMachine.Frozen(
                List.of(new Entry(0, 1, 1, null, new byte[] {1}), new Entry(1, 2, 2, null, new byte[] {2})));
    }

    @Test
    void aServerGoesOnFromASeedAndASecondSeedIsRefused() throws Exception {
        offline("a").seed(snapshot(), STANDING, quiet);
        assertThatThrownBy(() -> offline("b").seed(snapshot(), STANDING, quiet)).hasMessageContaining("already");
        try (var host = new Host(top, "a", "a").open()) {
            assertThat(host.history()).isEqualTo(ListMachine.describe(snapshot().entries()));
            assertThat(host.journal.standing()).isEqualTo(STANDING);
            host.append(1);
        }
        assertThat(recover("a", false)).hasSize(3);
    }

    @Test
    void aSeedThatStopsBeforeItsManifestLeavesNoDataAndCanBeRepeated() throws Exception {
        Path obstacle = Files.createDirectories(top.resolve("data/paddock/manifest.tmp/full"));
        assertThatThrownBy(() -> offline("a").seed(snapshot(), STANDING, quiet)).isInstanceOf(IOException.class);
        assertThat(files("snapshot-")).hasSize(1);
        assertThat(offline("a").holdsData()).isFalse();

        Files.delete(obstacle);
        offline("a").seed(snapshot(), STANDING, quiet);
        assertThat(recover("a", false)).hasSize(2);
    }

    @Test
    void filesWithoutTheirManifestStillCountAsData() throws Exception {
        history("a");
        Files.delete(top.resolve("data/paddock/manifest"));
        assertThatThrownBy(() -> offline("a").seed(snapshot(), STANDING, quiet)).hasMessageContaining("already");
    }
}
