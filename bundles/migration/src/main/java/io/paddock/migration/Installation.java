package io.paddock.migration;

import io.paddock.api.Printable;
import io.paddock.internal.platform.ChangeRefusedException;
import io.paddock.internal.platform.Settings;
import io.paddock.migration.format.DataFiles;
import io.paddock.migration.format.Recovered;
import io.paddock.migration.format.Recovery;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.osgi.framework.BundleContext;

/**
 * The ZooKeeper server that has run on these settings.
 *
 * @param pendingConfigs where it would keep a membership that it has not seen committed
 */
record Installation(DataFiles files, List<Path> pendingConfigs, boolean verifiesDigest) {
    private static final String PENDING = ".dynamic.next";

    /** The framework property in which the launcher names the settings file. */
    private static final String SETTINGS_FILE = "paddock.settings";

    static Installation of(BundleContext context, Settings settings, List<Path> directories, MigrationConfig config) {
        Stream<String> stems = Stream.concat(
                Stream.ofNullable(context.getProperty(SETTINGS_FILE)),
                valueOf(settings, "dynamicConfigFile").map(name -> name.replaceFirst("\\.dynamic[^/]*$", "")).stream());
        return new Installation(
                DataFiles.in(directories),
                stems.map(stem -> Path.of(stem + PENDING)).toList(),
                config.digest_enabled());
    }

    /** Empty if the key is unset, or no installed bundle has it. */
    static Optional<String> valueOf(Settings settings, String key) {
        try {
            return Optional.of(settings.get(key).value()).filter(value -> !value.isBlank());
        } catch (ChangeRefusedException undeclared) {
            return Optional.empty();
        }
    }

    Recovered recover(Consumer<String> progress) throws IOException {
        for (Path pending : pendingConfigs) {
            if (Files.exists(pending)) {
                throw new IOException(
                        pending + " holds a change of membership that ZooKeeper has not finished, so it is"
                                + " not known who makes a majority. Start ZooKeeper until that file is gone. If the ensemble"
                                + " does not use reconfig, the file is left over, and you can delete it.");
            }
        }
        try {
            return Recovery.of(files, verifiesDigest, progress);
        } catch (FileSystemException e) {
            throw new IOException("ZooKeeper's data cannot be read: " + Printable.of(e.toString()), e);
        } catch (IOException e) {
            throw new IOException(
                    "ZooKeeper's data cannot be imported: " + e.getMessage() + ". No file of ZooKeeper's was changed."
                            + " On a member of an ensemble, ZooKeeper can fetch a sound copy from its leader.",
                    e);
        }
    }
}
