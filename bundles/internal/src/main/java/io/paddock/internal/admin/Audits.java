package io.paddock.internal.admin;

import io.paddock.api.admin.Audit;
import io.paddock.api.admin.AuditEvent;
import io.paddock.internal.LogLimiter;
import java.util.List;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells every {@link Audit} service. One that fails is logged, and harms neither the others nor the action. */
public record Audits(Supplier<List<Audit>> services, LogLimiter lines) implements Audit {
    private static final Logger LOG = LoggerFactory.getLogger(Audits.class);

    @Override
    public void record(AuditEvent event) {
        for (Audit audit : present()) {
            try {
                audit.record(event);
            } catch (Throwable broken) {
                lines.log(
                        LOG::error,
                        "{} failed to record an event",
                        audit.getClass().getName(),
                        broken);
            }
        }
    }

    private List<Audit> present() {
        try {
            return services.get();
        } catch (IllegalStateException bundleStopped) {
            // The action may have been the one that stopped the bundle that asks.
            lines.log(LOG::warn, "An action is missing from the audit log: {}", bundleStopped.toString());
            return List.of();
        }
    }
}
