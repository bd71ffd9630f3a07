package io.paddock.journal.host;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.paddock.api.Printable;
import io.paddock.api.storage.DurableFiles;
import io.paddock.api.storage.StorageProvider;
import io.paddock.internal.storage.StorageAdmin;
import io.paddock.journal.Failures;
import io.paddock.journal.directory.Label;
import io.paddock.journal.directory.ProviderFolder;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The providers that one setting can name, and the slots of those in use: one, or two during a move. */
final class Providers<T extends Closeable> implements Closeable {
    private static final Logger LOG = LoggerFactory.getLogger(Providers.class);
    private static final Pattern NAME = Pattern.compile("[a-z0-9-]+");

    private record Claim<T extends Closeable>(String name, StorageProvider<T> provider, String bundle) {}

    private final String setting;
    private final Function<String, Path> folders;

    /** Of the claims to one name, the first counts. Any others are by newer copies of the same bundle. */
    private final List<Claim<T>> claims = new ArrayList<>();

    private final Map<String, Slot<T>> slots = new ConcurrentHashMap<>();
    private volatile String chosen;
    private volatile String holding;
    private boolean hasStarted;
    private long expectedBackBy = System.nanoTime();

    Providers(String setting, String chosen, Function<String, Path> folders) {
        this.setting = setting;
        this.chosen = chosen;
        this.holding = chosen;
        this.folders = folders;
    }

    String setting() {
        return setting;
    }

    /** The setting's value. */
    String chosen() {
        return chosen;
    }

    void choose(String name) {
        chosen = name;
    }

    /** The provider that has the data. */
    String holding() {
        return holding;
    }

    void hold(String name) {
        holding = name;
    }

    boolean isSettled() {
        return chosen.equals(holding);
    }

    ProviderFolder folderOf(String name) {
        return new ProviderFolder(folders.apply(name));
    }

    /** Throws if the provider should take over the data, and cannot. */
    synchronized void add(StorageProvider<T> provider, String bundle) throws IOException {
        String name = provider.name();
        if (!NAME.matcher(name).matches()) {
            LOG.error(
                    "The {} provider '{}' of bundle {} is refused: a name has only lower-case letters, digits and"
                            + " hyphens",
                    setting,
                    Printable.of(name),
                    bundle);
            return;
        }
        Claim<T> earlier = claimTo(name);
        String rightful =
                earlier != null ? earlier.bundle() : folderOf(name).bundle().read();
        if (rightful != null && !rightful.equals(bundle)) {
            LOG.error(
                    "The {} provider '{}' of bundle {} is refused: bundle {} has that name already",
                    setting,
                    name,
                    bundle,
                    Printable.of(rightful));
            return;
        }
        claims.add(new Claim<>(name, provider, bundle));
        if (earlier == null) {
            fillSlot(name);
            notifyAll();
        }
    }

    synchronized void remove(StorageProvider<T> provider) throws IOException {
        List<String> vacated = claims.stream()
                .filter(claim -> claim.provider().equals(provider) && claim.equals(claimTo(claim.name())))
                .map(Claim::name)
                .toList();
        claims.removeIf(claim -> claim.provider().equals(provider));
        for (String name : vacated) {
            expectedBackBy = System.nanoTime() + MILLISECONDS.toNanos(Slot.PATIENCE_MILLIS);
            Slot<T> slot = slots.get(name);
            if (slot != null) {
                slot.vacate();
                fillSlot(name);
            }
        }
    }

    private void fillSlot(String name) throws IOException {
        Slot<T> slot = slots.get(name);
        Claim<T> claim = claimTo(name);
        if (slot != null && claim != null) {
            slot.fill(claim.provider());
        }
    }

    synchronized boolean isInstalled(String name) {
        return claimTo(name) != null;
    }

    /** Opens the provider that has the data. A server also does not start with a setting that it cannot follow. */
    synchronized Slot<T> openHolder(String name) throws IOException {
        holding = name;
        await(name);
        if (!hasStarted) {
            await(chosen);
        }
        hasStarted = true;
        try {
            return open(name);
        } catch (IOException e) {
            throw Failures.damageOrRefusal(describe(name) + " cannot open " + folders.apply(name), e);
        } catch (RuntimeException e) {
            throw new IOException(describe(name) + " cannot open " + folders.apply(name) + ": " + e, e);
        }
    }

    /** Opens a provider, and keeps its slot filled until it is closed. */
    synchronized Slot<T> open(String name) throws IOException {
        Claim<T> claim = await(name);
        Path folder = folders.apply(name);
        DurableFiles.createDirectory(folder);
        var slot = new Slot<>(describe(name), folder, claim.provider().open(folder));
        slots.put(name, slot);
        return slot;
    }

    Slot<T> slotOf(String name) {
        return requireNonNull(slots.get(name));
    }

    /** Gives a provider that has only just left the time to be replaced. */
    private Claim<T> await(String name) throws IOException {
        try {
            while (claimTo(name) == null && expectedBackBy - System.nanoTime() > 0) {
                NANOSECONDS.timedWait(this, expectedBackBy - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException(describe(name) + " was still awaited at an interrupt");
        }
        Claim<T> claim = claimTo(name);
        if (claim != null) {
            return claim;
        }
        Label label = folderOf(name).bundle();
        String bundle = label.read();
        throw new IOException(
                bundle == null
                        ? whyMissing(name)
                        : describe(name) + " is not installed. Install the bundle " + Printable.of(bundle)
                                + ", which holds the data. To hand the data to another bundle that reads its format,"
                                + " delete " + label.file() + ".");
    }

    synchronized String whyMissing(String name) {
        return describe(name) + " is not installed. Install its feature or bundle, or correct " + setting
                + ". Installed: "
                + claims.stream().map(Claim::name).distinct().sorted().toList() + ".";
    }

    /** Reserves the name for the bundle in use. */
    synchronized void recordHolder(String name) throws IOException {
        Claim<T> claim = claimTo(name);
        if (claim != null) {
            folderOf(name).bundle().write(claim.bundle());
        }
    }

    /** The provider that has the data, and any that is being given it. */
    synchronized List<StorageAdmin.Holder> holders() {
        return Stream.concat(Stream.of(holding), slots.keySet().stream())
                .distinct()
                .map(name -> {
                    Claim<T> claim = claimTo(name);
                    return new StorageAdmin.Holder(setting, name, claim == null ? null : claim.bundle());
                })
                .toList();
    }

    /** Makes the slots' users fail from now on, rather than wait, when a provider is gone. */
    void stopWaiting() {
        slots.values().forEach(Slot::stopWaiting);
    }

    void close(String name) {
        Slot<T> slot = slots.get(name);
        if (slot != null) {
            slot.close();
            slots.remove(name);
        }
    }

    @Override
    public void close() {
        slots.keySet().forEach(this::close);
    }

    private String describe(String name) {
        return "The " + setting + " provider '" + Printable.of(name) + "'";
    }

    private @Nullable Claim<T> claimTo(String name) {
        return claims.stream()
                .filter(claim -> claim.name().equals(name))
                .findFirst()
                .orElse(null);
    }
}
