package io.paddock.launcher.server;

import ch.qos.logback.classic.LoggerContext;
import io.paddock.config.routing.Routing;
import io.paddock.config.routing.ServerFolder;
import io.paddock.features.catalog.Artifact;
import io.paddock.features.catalog.Installation;
import io.paddock.launcher.command.Home;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.osgi.framework.Constants;
import org.slf4j.Logger;

/** The properties that Felix and its services run with. */
final class FrameworkSettings {
    private static final String SLF4J = "org.slf4j;org.slf4j.spi;org.slf4j.helpers;org.slf4j.event";
    private static final String LOGBACK = "ch.qos.logback.classic;ch.qos.logback.classic.spi;ch.qos.logback.core;"
            + "ch.qos.logback.core.encoder;ch.qos.logback.core.rolling;ch.qos.logback.core.rolling.helper;"
            + "ch.qos.logback.core.spi;ch.qos.logback.core.util";

    private FrameworkSettings() {}

    static Map<String, String> of(Home home, Path settings, ServerFolder folder) {
        var properties = new HashMap<String, String>();
        properties.put(Installation.HOME, home.path().toString());
        properties.put(Routing.SETTINGS_FILE, settings.toString());

        // The features file and the drop-ins say what runs, so nothing of an earlier run is kept.
        properties.put(
                Constants.FRAMEWORK_STORAGE, folder.runtime().resolve("bundles").toString());
        properties.put(Constants.FRAMEWORK_STORAGE_CLEAN, Constants.FRAMEWORK_STORAGE_CLEAN_ONFIRSTINIT);
        properties.put("felix.cache.locking", "false");
        // Settings include secrets, which must not reach the disk.
        properties.put("felix.cm.pm", "memory");

        properties.put(Constants.FRAMEWORK_BEGINNING_STARTLEVEL, Integer.toString(Artifact.TOP_START_LEVEL));
        // A replacement is installed beside the bundle that it replaces, which may have the same version.
        properties.put(Constants.FRAMEWORK_BSNVERSION, Constants.FRAMEWORK_BSNVERSION_MULTIPLE);
        properties.put(Constants.FRAMEWORK_SYSTEMPACKAGES_EXTRA, loggingPackages());
        properties.put("felix.service.urlhandlers", "false");
        // The log's history would hold exceptions, and through them the classes of bundles long gone.
        properties.put("org.apache.felix.log.maxSize", "0");
        return properties;
    }

    /** Logging is on the class path, so it works before the first bundle and after the last. */
    private static String loggingPackages() {
        return String.join(
                ",",
                SLF4J + ";version=" + Logger.class.getPackage().getImplementationVersion(),
                // slf4j 2 serves code that was built for 1.7.
                SLF4J + ";version=1.7.36",
                "org.apache.commons.logging;version=1.2",
                LOGBACK + ";version=" + LoggerContext.class.getPackage().getImplementationVersion());
    }
}
