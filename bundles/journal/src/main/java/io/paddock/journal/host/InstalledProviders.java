package io.paddock.journal.host;

import io.paddock.api.Printable;
import io.paddock.api.storage.StorageProvider;
import io.paddock.journal.Failures;
import io.paddock.journal.directory.ProviderFolder;
import io.paddock.journal.directory.Trees;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The providers that one setting can name, for a use that is over before any of them changes. */
record InstalledProviders<T extends Closeable>(String setting, List<Offer<T>> offers) {
    /** A provider, and the symbolic name of its bundle. */
    record Offer<T extends Closeable>(StorageProvider<T> provider, String bundle) {}

    /** The provider of this name, from the bundle that holds {@code directory} if one does. */
    StorageProvider<T> named(String name, Path directory) throws IOException {
        String holder = new ProviderFolder(directory).bundle().read();
        return offers.stream()
                .filter(offer -> offer.provider().name().equals(name))
                .filter(offer -> holder == null || holder.equals(offer.bundle()))
                .findFirst()
                .orElseThrow(() -> new IOException(Printable.of("The " + setting + " provider '" + name
                        + "' is not installed. "
                        + (holder == null
                                ? "Install its feature or bundle, or correct " + setting + "."
                                : "Install the bundle " + holder + ", which holds the data."))))
                .provider();
    }

    /** Opens {@code directory} without changing it. A provider that cannot promise that gets a copy. */
    T openToRead(String name, Path directory, Resources resources) throws IOException {
        StorageProvider<T> provider = named(name, directory);
        try {
            Optional<T> inPlace = Files.isDirectory(directory) ? provider.openToRead(directory) : Optional.empty();
            if (inPlace.isPresent()) {
                return resources.own(inPlace.get());
            }
            Path copy = Files.createTempDirectory("paddock-copy-");
            resources.own(() -> Trees.delete(copy));
            Trees.copy(directory, copy);
            return resources.own(provider.open(copy));
        } catch (IOException | RuntimeException e) {
            throw Failures.damageOrRefusal("The " + setting + " provider '" + name + "' cannot read " + directory, e);
        }
    }
}
