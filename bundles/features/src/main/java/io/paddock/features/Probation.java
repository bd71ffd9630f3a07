package io.paddock.features;

import io.paddock.api.platform.Halt;
import io.paddock.features.catalog.ToolCall;
import io.paddock.internal.platform.ChangeRefusedException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.ServiceFactory;
import org.osgi.framework.ServiceRegistration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The {@link Halt} of each bundle. From a bundle that is still being tried, it fails the change and spares the server. */
final class Probation implements ServiceFactory<Halt> {
    private static final Logger LOG = LoggerFactory.getLogger(Platform.class);

    private final Set<Bundle> onTrial = ConcurrentHashMap.newKeySet();
    private final Map<Bundle, String> complaints = new ConcurrentHashMap<>();
    private static final ThreadLocal<List<String>> PROVOKED = new ThreadLocal<>();

    /** Ends the process at once, as a crash would: a server in this state must not write a checkpoint on its way out. */
    static void halt(int status, String reason, @Nullable Throwable cause) {
        if (ToolCall.current().isPresent()) {
            ToolRunner.end(status, reason, cause);
        }
        try {
            LOG.error("Paddock stops. {}", reason, cause);
        } finally {
            Runtime.getRuntime().halt(status);
        }
    }

    void begin(Collection<Bundle> bundles) {
        onTrial.addAll(bundles);
    }

    /**
     * Runs a step of a change, and fails it if any bundle halts on this thread meanwhile. The server does that when it
     * cannot start a new quorum.
     */
    void blame(Runnable step) {
        var reasons = new ArrayList<String>();
        PROVOKED.set(reasons);
        try {
            step.run();
        } finally {
            PROVOKED.remove();
        }
        if (!reasons.isEmpty()) {
            throw new ChangeRefusedException(reasons.get(0));
        }
    }

    Optional<String> complaint(Bundle bundle) {
        return Optional.ofNullable(complaints.get(bundle));
    }

    /** A complaint that came too late to fail the change counts in full. */
    synchronized void end() {
        onTrial.clear();
        complaints.forEach((bundle, reason) -> {
            if (bundle.getState() != Bundle.UNINSTALLED) {
                halt(Halt.FAILED, reason, null);
            }
        });
        complaints.clear();
    }

    private synchronized void report(Bundle caller, int status, String reason, @Nullable Throwable cause) {
        if (onTrial.contains(caller)) {
            complaints.putIfAbsent(caller, reason);
        } else if (PROVOKED.get() != null) {
            PROVOKED.get().add(reason);
        } else {
            halt(status, reason, cause);
        }
    }

    @Override
    public Halt getService(Bundle caller, ServiceRegistration<Halt> registration) {
        return new Halt() {
            @Override
            public void halt(String reason, @Nullable Throwable cause) {
                halt(FAILED, reason, cause);
            }

            @Override
            public void halt(int status, String reason, @Nullable Throwable cause) {
                report(caller, status, reason, cause);
            }
        };
    }

    @Override
    public void ungetService(Bundle caller, ServiceRegistration<Halt> registration, Halt service) {}
}
