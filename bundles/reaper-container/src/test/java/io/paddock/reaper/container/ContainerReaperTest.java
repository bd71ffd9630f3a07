package io.paddock.reaper.container;

import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.api.NodeKind;
import io.paddock.api.Stat;
import io.paddock.api.reaping.Candidate;
import org.junit.jupiter.api.Test;

class ContainerReaperTest {
    private static final Candidate USED = new Candidate("/c", new Stat(5, 5, 100, 100, 0, 2, 0, 0, 0, 0, 7), 0, 9_000);
    private static final Candidate UNUSED =
            new Candidate("/c", new Stat(5, 6, 100, 200, 1, 0, 0, 0, 0, 0, 5), 0, 9_000);

    @Test
    void aUsedContainerIsDueOneIntervalAfterItBecameIdle() {
        assertThat(reaper(0).dueAtMillis(USED)).hasValue(10_000);
        assertThat(reaper(50).dueAtMillis(USED)).hasValue(10_000);
    }

    @Test
    void anUnusedContainerStaysByDefault() {
        assertThat(reaper(0).dueAtMillis(UNUSED)).isEmpty();
    }

    @Test
    void anUnusedContainerGoesOnceItIsOlderThanTheLimit() {
        assertThat(reaper(50).dueAtMillis(UNUSED)).hasValue(251);
        assertThat(reaper(Long.MAX_VALUE).dueAtMillis(UNUSED)).isEmpty();
    }

    @Test
    void itReapsContainersAtTheConfiguredRate() {
        assertThat(reaper(0).kind()).isEqualTo(NodeKind.CONTAINER);
        assertThat(reaper(0).maxPerMinute()).isEqualTo(30);
    }

    private static ContainerReaper reaper(long neverUsedMillis) {
        return new ContainerReaper(new ContainerReaper.Settings(1_000, 30, neverUsedMillis));
    }
}
