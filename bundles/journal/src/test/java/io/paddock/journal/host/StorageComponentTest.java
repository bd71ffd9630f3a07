package io.paddock.journal.host;

import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.journal.JournalSettings;
import io.paddock.journal.ListMachine;
import io.paddock.journal.directory.Layout;
import io.paddock.storage.file.FileLogProvider;
import io.paddock.storage.file.FileSnapshotProvider;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.osgi.framework.Bundle;
import org.osgi.framework.ServiceReference;

final class StorageComponentTest {
    private static StorageConfig config(Map<String, Object> values) {
        return (StorageConfig) Proxy.newProxyInstance(
                StorageConfig.class.getClassLoader(),
                new Class<?>[] {StorageConfig.class},
                (proxy, method, none) -> values.getOrDefault(method.getName(), method.getDefaultValue()));
    }

    @Test
    void byDefaultWritesAreSyncedAndOldFilesPurged() {
        StorageConfig config = config(Map.of("dataDir", "/d"));
        assertThat(StorageComponent.settingsOf(config))
                .isEqualTo(new JournalSettings(true, 1_000_000_000, 0, 16 << 20, 1_000_000_000, 4L << 30, 3, true));
        assertThat(StorageComponent.layoutOf(config))
                .isEqualTo(new Layout(Path.of("/d"), Path.of("/d"), "file", "file"));
    }

    @Test
    void zooKeepersValuesKeepTheirMeaning() {
        StorageConfig config = config(Map.of(
                "forceSync",
                false,
                "fsync_warningthresholdms",
                5L,
                "snapCount",
                100,
                "snapSizeLimitInKb",
                -1L,
                "autopurge_snapRetainCount",
                1,
                "autopurge_purgeInterval",
                -1));
        assertThat(StorageComponent.settingsOf(config))
                .isEqualTo(
                        new JournalSettings(false, 5_000_000, 100, 16 << 20, 1_000_000_000, Long.MAX_VALUE, 3, false));
    }

    @Test
    void theContainerImagesPurgeIntervalDoesNotFillTheDisk() {
        assertThat(StorageComponent.settingsOf(config(Map.of("autopurge_purgeInterval", 0)))
                        .autoPurge())
                .isTrue();
    }

    @Test
    void aReplacementThatCannotTakeOverHaltsOnTheThreadThatStartsIt(@TempDir Path directory) throws IOException {
        List<Thread> halting = new ArrayList<>();
        var component = new StorageComponent(
                (reason, cause) -> halting.add(Thread.currentThread()),
                config(Map.of("dataDir", directory.toString())));
        ServiceReference<?> reference = answering(ServiceReference.class, answering(Bundle.class, "file"));
        var log = new FileLogProvider();
        component.addLog(log, reference);
        component.addStore(new FileSnapshotProvider(), reference);
        component.open(new ListMachine(), reason -> {});
        component.removeLog(log);
        component.addLog(
                DirectoryStorageTest.logProvider("file", folder -> {
                    throw new NoClassDefFoundError("Missing");
                }),
                reference);
        component.deactivate();
        assertThat(halting).containsExactly(Thread.currentThread());
    }

    private static <T> T answering(Class<T> type, Object answer) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> answer));
    }
}
