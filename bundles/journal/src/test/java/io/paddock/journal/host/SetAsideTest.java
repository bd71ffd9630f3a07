package io.paddock.journal.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.paddock.api.replication.Standing;
import io.paddock.api.storage.UnsupportedDataException;
import io.paddock.internal.storage.UnrecoverableException;
import io.paddock.journal.ListMachine;
import io.paddock.journal.crash.CrashableDisk;
import io.paddock.journal.directory.Label;
import io.paddock.storage.file.FileLogProvider;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.AccessDeniedException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
final class SetAsideTest {
    private final CrashableDisk disk = new CrashableDisk();
    private Host host;

    @BeforeEach
    void start() throws Exception {
        host = new Host(disk.path("/"), "a", "a");
        syncAndStop(30);
    }

    @AfterEach
    void stop() {
        host.close();
    }

    private void syncAndStop(int entries) throws Exception {
        host.open().journal.store(new Standing("ensemble", 1, 1, Map.of()));
        host.append(entries);
        host.storage.checkpoint();
        host.close();
    }

    /** The manifest and the providers' files, as they would be named in their usual places. */
    private static Map<String, ByteBuffer> data(CrashableDisk on, String folder) {
        Map<String, ByteBuffer> files = new TreeMap<>();
        on.files().forEach((name, bytes) -> {
            if (name.matches("/\\w+/" + folder + "/(manifest|[a-z]+-a/.*)")) {
                files.put(name.replace("/set-aside", ""), bytes);
            }
        });
        return files;
    }

    @Test
    void aCrashAtAnyStepLeavesAllTheHistoryOrAMemberThatKnowsItHasNone() throws Exception {
        Map<String, ByteBuffer> before = data(disk, "paddock");
        var random = new SplittableRandom(1);
        List<CrashableDisk> crashes = new ArrayList<>();
        disk.observe(operation -> {
            for (double survival : new double[] {0, 0.5, 1}) {
                crashes.add(disk.afterPowerCut(random, survival));
            }
        });
        host.storage.setAside("It is wrong");
        crashes.add(disk.afterPowerCut(random, 0));

        Set<Boolean> outcomes = new HashSet<>();
        for (CrashableDisk left : crashes) {
            try (Host restarted = new Host(left.path("/"), "a", "a").open()) {
                boolean setAside = restarted.journal.standing().isSetAside();
                outcomes.add(setAside);
                assertThat(restarted.history()).isEqualTo(setAside ? List.of() : host.history());
                assertThat(data(left, "paddock/set-aside")).isEqualTo(setAside ? before : Map.of());
            }
        }
        assertThat(outcomes).hasSize(2);
    }

    @Test
    void onlyTheNewestSetIsKeptWithItsReason() throws Exception {
        host.storage.setAside("First");
        syncAndStop(5);
        Map<String, ByteBuffer> second = data(disk, "paddock");
        host.storage.setAside("Second");
        assertThat(data(disk, "paddock/set-aside")).isEqualTo(second);
        assertThat(new Label(disk.path("/data/paddock/set-aside/reason")).read())
                .endsWith("Second");
    }

    @Test
    void aResyncThatNeverFinishedDoesNotPushTheRealDataOut() throws Exception {
        Map<String, ByteBuffer> real = data(disk, "paddock");
        host.storage.setAside("First");
        host.open().append(2);
        host.close();
        host.storage.setAside("Second");
        assertThat(data(disk, "paddock/set-aside")).isEqualTo(real);
        assertThat(host.open().history()).isEmpty();
    }

    @Test
    void whatAProviderMerelyCannotReadIsNotCalledDamaged() throws Exception {
        Path folder = host.layout.snapshots();
        for (Exception trouble : List.of(
                new UnsupportedDataException("another key"),
                new AccessDeniedException(folder.toString()),
                new IllegalStateException("a bug"))) {
            var other = new DirectoryStorage(host.layout, () -> host.settings, Host.UNMEASURED, (reason, cause) -> {});
            other.logs().add(Host.named("a", new FileLogProvider()::open), "bundle.a");
            other.stores()
                    .add(
                            Host.named("a", directory -> {
                                if (trouble instanceof IOException io) {
                                    throw io;
                                }
                                throw (RuntimeException) trouble;
                            }),
                            "bundle.a");
            assertThatThrownBy(() -> other.open(new ListMachine(), reason -> {}))
                    .isNotInstanceOf(UnrecoverableException.class)
                    .hasMessageContaining(trouble.getMessage());
        }
    }
}
