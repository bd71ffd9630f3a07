package io.paddock.reaper.ttl;

import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.api.NodeKind;
import io.paddock.api.Stat;
import io.paddock.api.reaping.Candidate;
import org.junit.jupiter.api.Test;

class TtlReaperTest {
    @Test
    void aNodeIsDueOnceMoreThanItsTtlHasPassedSinceItsDataWasSet() {
        var candidate = new Candidate("/t", new Stat(5, 6, 100, 200, 1, 2, 0, 0, 0, 0, 8), 1_000, 50_000);
        assertThat(new TtlReaper().kind()).isEqualTo(NodeKind.TTL);
        assertThat(new TtlReaper().dueAtMillis(candidate)).hasValue(1_201);
    }
}
