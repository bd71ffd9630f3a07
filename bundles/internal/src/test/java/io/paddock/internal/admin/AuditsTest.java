package io.paddock.internal.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import io.paddock.api.admin.Audit;
import io.paddock.api.admin.AuditEvent;
import io.paddock.internal.LogLimiter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class AuditsTest {
    private static final AuditEvent EVENT = AuditEvent.action("ada", null, "backup", AuditEvent.Result.SUCCESS);

    private final LogLimiter lines = new LogLimiter(() -> 0);

    @Test
    void whateverOneServiceThrowsTheNextIsTold() {
        List<AuditEvent> heard = new ArrayList<>();
        Audit broken = event -> {
            throw new AssertionError("broken");
        };

        new Audits(() -> List.of(broken, heard::add), lines).record(EVENT);

        assertThat(heard).containsExactly(EVENT);
    }

    @Test
    void anActionThatStoppedItsOwnBundleStillSucceeds() {
        Supplier<List<Audit>> stopped = () -> {
            throw new IllegalStateException("Invalid BundleContext.");
        };

        assertThatNoException().isThrownBy(() -> new Audits(stopped, lines).record(EVENT));
    }
}
