package io.paddock.log;

import io.paddock.api.Printable;
import org.osgi.annotation.bundle.Header;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.service.log.LogEntry;
import org.osgi.service.log.LogListener;
import org.osgi.service.log.LogReaderService;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Passes on the OSGi log's errors and warnings. Without it a component that fails to activate leaves no trace. */
@Header(name = Constants.BUNDLE_ACTIVATOR, value = "${@class}")
public final class FrameworkLog implements BundleActivator, LogListener {
    @Override
    public void start(BundleContext context) {
        context.getService(context.getServiceReference(LogReaderService.class)).addLogListener(this);
    }

    @Override
    public void stop(BundleContext context) {
        // The reader drops a bundle's listeners when the framework releases its services.
    }

    @Override
    public void logged(LogEntry entry) {
        String message = Printable.of(String.valueOf(entry.getMessage()));
        Bundle bundle = entry.getBundle();
        Logger logger = LoggerFactory.getLogger(bundle == null ? "osgi" : String.valueOf(bundle.getSymbolicName()));
        switch (entry.getLogLevel()) {
            case ERROR -> logger.error("{}", message, entry.getException());
            case WARN -> logger.warn("{}", message, entry.getException());
            default -> logger.trace("{}", message, entry.getException());
        }
    }
}
