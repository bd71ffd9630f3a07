package io.paddock.features.catalog;

import io.paddock.api.Printable;
import io.paddock.internal.platform.ChangeRefusedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.startlevel.FrameworkStartLevel;

/**
 * A bundle's jar, ready to install.
 *
 * @param name what to call it in a message
 * @param location its identity in the framework
 */
public record Artifact(
        String name, String location, Path jar, String symbolicName, String version, int startLevel, boolean start) {
    /** The level that the framework runs at, and that of the bundle which must be the first to stop. */
    public static final int TOP_START_LEVEL = 100;

    /** Felix runs such a jar where it is, without a copy. */
    private static final String IN_PLACE = "reference:";

    public static Artifact of(Feature.Entry entry, Installation installation) {
        Path jar = installation.find(entry.location());
        boolean shipped = installation.ships(jar);
        String location = shipped ? IN_PLACE + jar.toUri().toASCIIString() : entry.location();
        int level = Math.min(entry.startLevel(), shipped ? TOP_START_LEVEL : TOP_START_LEVEL - 1);
        return read(entry.location(), location, jar, level, entry.start());
    }

    public static Artifact read(String name, String location, Path jar, int startLevel, boolean start) {
        Manifest manifest;
        try (var file = new JarFile(jar.toFile(), false)) {
            manifest = Objects.requireNonNullElseGet(file.getManifest(), Manifest::new);
        } catch (IOException e) {
            throw new ChangeRefusedException(Printable.of(name + " is not a complete jar file: " + e.getMessage()), e);
        }
        var headers = manifest.getMainAttributes();
        String symbolicName = headers.getValue(Constants.BUNDLE_SYMBOLICNAME);
        if (symbolicName == null) {
            throw new ChangeRefusedException(
                    Printable.of(name) + " is not an OSGi bundle: its manifest has no Bundle-SymbolicName");
        }
        return new Artifact(
                name,
                location,
                jar,
                symbolicName.replaceFirst(";.*", "").strip(),
                Objects.requireNonNullElse(headers.getValue(Constants.BUNDLE_VERSION), "0.0.0"),
                startLevel,
                start && headers.getValue(Constants.FRAGMENT_HOST) == null);
    }

    public Artifact atLevel(int level) {
        return new Artifact(name, location, jar, symbolicName, version, level, start);
    }

    /** Installs it without running any of its code. */
    public Bundle install(BundleContext context) throws BundleException, IOException {
        context.getBundle(0).adapt(FrameworkStartLevel.class).setInitialBundleStartLevel(startLevel);
        try {
            return location.startsWith(IN_PLACE)
                    ? context.installBundle(location)
                    : context.installBundle(location, Files.newInputStream(jar));
        } finally {
            context.getBundle(0)
                    .adapt(FrameworkStartLevel.class)
                    .setInitialBundleStartLevel(FeaturesFile.DEFAULT_START_LEVEL);
        }
    }
}
