package io.paddock.journal.host;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.paddock.api.Printable;
import io.paddock.api.storage.DurableFiles;
import io.paddock.api.storage.StorageAdmin;
import io.paddock.api.storage.StorageProvider;
import io.paddock.journal.DamagedDataException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The providers that one setting can name, and the slot of the one in use. */
final class Providers<T extends Closeable> {
    private static final Logger LOG = LoggerFactory.getLogger(Providers.class);
    private static final Pattern NAME = Pattern.compile("[a-z0-9-]+");

    private record Claim<T extends Closeable>(String name, StorageProvider<T> provider, String bundle) {}

    private final String setting;
    private final String chosen;
    private final Path directory;
    /** Names the bundle that holds the data, so that the order in which bundles start cannot hand it to another. */
    private final Label holder;
    /** Of the claims to one name, the first counts. Any others are by newer copies of the same bundle. */
    private final List<Claim<T>> claims = new ArrayList<>();

    private @Nullable Slot<T> slot;
    private long expectedBackBy = System.nanoTime();

    Providers(String setting, String chosen, Path directory) {
        this.setting = setting;
        this.chosen = chosen;
        this.directory = directory;
        holder = Label.on(directory, "bundle");
    }

    /** Throws if the provider should take over the data, and cannot. */
    synchronized void add(StorageProvider<T> provider, String bundle) throws IOException {
        String name = provider.name();
        Claim<T> earlier = claimTo(name);
        String rightful = earlier != null ? earlier.bundle() : name.equals(chosen) ? holder.read() : null;
        if (!NAME.matcher(name).matches()) {
            LOG.error(
                    "The {} provider '{}' of bundle {} is refused: a name has only lower-case letters, digits and"
                            + " hyphens",
                    setting,
                    Printable.of(name),
                    bundle);
        } else if (rightful != null && !rightful.equals(bundle)) {
            LOG.error(
                    "The {} provider '{}' of bundle {} is refused: bundle {} has that name already",
                    setting,
                    name,
                    bundle,
                    Printable.of(rightful));
        } else {
            claims.add(new Claim<>(name, provider, bundle));
            if (earlier == null && name.equals(chosen)) {
                fillSlot();
                notifyAll();
            }
        }
    }

    synchronized void remove(StorageProvider<T> provider) throws IOException {
        Claim<T> inUse = claimTo(chosen);
        claims.removeIf(claim -> claim.provider().equals(provider));
        if (inUse == null || !inUse.provider().equals(provider)) {
            return;
        }
        expectedBackBy = System.nanoTime() + MILLISECONDS.toNanos(Slot.PATIENCE_MILLIS);
        if (slot != null) {
            slot.vacate();
            fillSlot();
        }
    }

    private void fillSlot() throws IOException {
        Claim<T> claim = claimTo(chosen);
        if (slot != null && claim != null) {
            slot.fill(claim.provider());
        }
    }

    /** Opens the chosen provider, and keeps the slot filled until it is closed. */
    synchronized Slot<T> open() throws IOException {
        Claim<T> claim = awaitChosen();
        if (claim == null) {
            throw new IOException(describeChosen() + " is not installed. " + adviseOnInstalling());
        }
        DurableFiles.createDirectory(directory);
        try {
            slot = new Slot<>(describeChosen(), directory, claim.provider().open(directory));
        } catch (IOException | RuntimeException e) {
            throw new DamagedDataException(describeChosen() + " cannot open " + directory, e);
        }
        return slot;
    }

    private String adviseOnInstalling() throws IOException {
        String bundle = holder.read();
        return bundle == null
                ? "Install its feature or bundle, or correct " + setting + ". Installed: "
                        + claims.stream().map(Claim::name).distinct().sorted().toList() + "."
                : "Install the bundle " + Printable.of(bundle) + ", which holds the data. To hand the data to another"
                        + " bundle that reads its format, delete " + holder.file() + ".";
    }

    /** Reserves the name for the bundle in use, once recovery has accepted its data. */
    synchronized void recordHolder() throws IOException {
        Claim<T> claim = claimTo(chosen);
        if (claim != null) {
            holder.write(claim.bundle());
        }
    }

    /** Gives a provider that has only just left the time to be replaced. */
    private @Nullable Claim<T> awaitChosen() throws InterruptedIOException {
        try {
            while (claimTo(chosen) == null && expectedBackBy - System.nanoTime() > 0) {
                NANOSECONDS.timedWait(this, expectedBackBy - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException(describeChosen() + " was still awaited at an interrupt");
        }
        return claimTo(chosen);
    }

    synchronized StorageAdmin.Holder holder() {
        Claim<T> claim = claimTo(chosen);
        return new StorageAdmin.Holder(setting, chosen, claim == null ? null : claim.bundle());
    }

    private String describeChosen() {
        return "The " + setting + " provider '" + Printable.of(chosen) + "'";
    }

    private @Nullable Claim<T> claimTo(String name) {
        return claims.stream()
                .filter(claim -> claim.name().equals(name))
                .findFirst()
                .orElse(null);
    }
}
