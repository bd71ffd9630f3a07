package io.paddock.journal.host;

import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.journal.JournalSettings;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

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
        assertThat(Layout.of(config)).isEqualTo(new Layout(Path.of("/d"), Path.of("/d"), "file", "file"));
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
                0));
        assertThat(StorageComponent.settingsOf(config))
                .isEqualTo(
                        new JournalSettings(false, 5_000_000, 100, 16 << 20, 1_000_000_000, Long.MAX_VALUE, 3, false));
    }
}
