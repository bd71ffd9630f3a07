package io.paddock.features;

import static java.util.Objects.requireNonNull;

import io.paddock.api.Printable;
import io.paddock.features.catalog.Installation;
import io.paddock.internal.platform.ChangeRefusedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Applies the files in the drop-in folder. One that cannot be used gets one message, and its last good version stays. */
final class DropIns {
    static final String FEATURE = "drop-ins";

    private static final Logger LOG = LoggerFactory.getLogger(DropIns.class);
    private static final long LARGEST = 256L << 20;

    private final Path folder;
    private final Installation installation;
    private final Provisioner provisioner;
    private final Copies copies;
    private final FolderWatch watch;

    /** Changes not yet applied, by file name. An empty one is a deletion. */
    private final Map<String, Optional<DropIn>> waiting = new TreeMap<>();

    /** Changes that were taken back for their settings, and wait for those to change. */
    private final Map<String, Optional<DropIn>> parked = new TreeMap<>();

    private final Map<String, String> lastMessage = new HashMap<>();
    private boolean watching;
    private long settingsEdits;

    DropIns(Path folder, Copies copies, Installation installation, Provisioner provisioner) {
        this.folder = folder;
        this.copies = copies;
        this.installation = installation;
        this.provisioner = provisioner;
        watch = new FolderWatch(folder);
    }

    /**
     * Starts the features with all drop-ins. Failing that it starts them with those that worked last time, or with
     * none, and then tries the others.
     */
    void boot() throws IOException {
        begin();
        var attempts = new LinkedHashSet<Map<String, DropIn>>();
        attempts.add(with(waiting.keySet()));
        attempts.add(lastInUse());
        attempts.add(Map.of());
        var refusals = new ArrayList<ChangeRefusedException>();
        for (Map<String, DropIn> attempt : attempts) {
            try {
                change(attempt);
                announce();
                attempt.keySet().forEach(name -> LOG.info("Installed the drop-in {}", shown(name)));
                attempt.keySet().stream()
                        .filter(name -> !Files.exists(folder.resolve(name)))
                        .forEach(this::notice);
                applyWaiting(Set.of());
                return;
            } catch (ChangeRefusedException e) {
                refusals.add(e);
            }
        }
        // Without the drop-ins a feature or a key of theirs is unknown, which hides the real cause.
        throw refusals.get(0);
    }

    private void announce() {
        LOG.info("Drop-ins go in {}", Printable.of(folder.toString()));
    }

    private void begin() throws IOException {
        Files.createDirectories(folder);
        Set<String> names = watch.begin();
        watching = true;

        names.forEach(this::notice);
        // A file that is broken now leaves its last good version in use, across a restart too.
        lastInUse().forEach((name, good) -> {
            if (names.contains(name)) {
                waiting.putIfAbsent(name, Optional.of(good));
            }
        });
    }

    private Map<String, DropIn> lastInUse() {
        var dropIns = new TreeMap<String, DropIn>();
        copies.lastInUse().forEach((name, copy) -> {
            try {
                dropIns.put(name, DropIn.read(folder.resolve(name), copy, installation));
            } catch (ChangeRefusedException e) {
                LOG.debug("The last good copy of {} is of no use", shown(name), e);
            }
        });
        return dropIns;
    }

    void poll() throws IOException {
        if (!provisioner.isInstalled(FEATURE)) {
            if (watching) {
                watching = false;
                waiting.clear();
                parked.clear();
                provisioner.dropIns().keySet().forEach(name -> waiting.put(name, Optional.empty()));
                applyWaiting(Set.copyOf(waiting.keySet()));
            }
        } else if (!watching) {
            begin();
            announce();
            applyWaiting(Set.copyOf(waiting.keySet()));
        } else {
            Set<String> changed = watch.poll();
            changed.forEach(this::notice);
            long edits = provisioner.settingsEdits();
            if (edits != settingsEdits || changed.stream().anyMatch(name -> !DropIn.isJar(name))) {
                settingsEdits = edits;
                waiting.putAll(parked);
                changed.addAll(parked.keySet());
                parked.clear();
            }
            if (!changed.isEmpty()) {
                applyWaiting(changed);
            }
        }
    }

    /** Whether the last poll found the folder different from the one before. */
    boolean isStirring() {
        return watching && watch.isStirring();
    }

    /** Takes out a drop-in whose failure showed only once the server had started. */
    void withdraw(String name, ChangeRefusedException reason) {
        var others = new HashMap<>(provisioner.dropIns());
        others.remove(name);
        refuse(name, reason.getMessage());
        change(others);
    }

    private void notice(String name) {
        waiting.remove(name);
        parked.remove(name);
        lastMessage.remove(name);
        Path file = folder.resolve(name);
        try {
            if (Files.size(file) > LARGEST) {
                throw new ChangeRefusedException("It is larger than " + (LARGEST >> 20) + " MB");
            }
            waiting.put(name, Optional.of(DropIn.read(file, copies.take(file), installation)));
        } catch (NoSuchFileException deleted) {
            waiting.put(name, Optional.empty());
        } catch (IOException e) {
            refuse(name, Printable.of(e.toString()));
        } catch (ChangeRefusedException e) {
            refuse(name, e.getMessage());
        }
    }

    /** Files that arrive together may need each other, and one that was refused may have waited for a new one. */
    private void applyWaiting(Set<String> fresh) throws IOException {
        waiting.entrySet()
                .removeIf(change -> change.getValue()
                        .map(DropIn::copy)
                        .equals(Optional.ofNullable(provisioner.dropIns().get(change.getKey()))
                                .map(DropIn::copy)));
        var refusals = new TreeMap<String, ChangeRefusedException>();
        together(name -> fresh.contains(name)
                || requireNonNull(waiting.get(name))
                        .map(dropIn -> dropIn.settings() == null)
                        .orElse(true));
        together(fresh::contains);
        int left;
        do {
            left = waiting.size();
            for (String name : List.copyOf(waiting.keySet())) {
                refusals.remove(name);
                attempt(Set.of(name)).ifPresent(refusal -> refusals.put(name, refusal));
                if (refusals.get(name) instanceof RolledBackException failure) {
                    Optional<DropIn> change = requireNonNull(waiting.remove(name));
                    if (failure.getCause() instanceof SettingsRefusal) {
                        parked.put(name, change);
                    }
                }
            }
        } while (waiting.size() < left);
        refusals.forEach((name, refusal) -> refuse(name, refusal.getMessage()));
        copies.deleteAllBut(Stream.concat(
                        provisioner.dropIns().values().stream(),
                        Stream.concat(waiting.values().stream(), parked.values().stream())
                                .flatMap(Optional::stream))
                .map(DropIn::copy)
                .collect(Collectors.toSet()));
    }

    private void together(Predicate<String> which) {
        Set<String> names = waiting.keySet().stream().filter(which).collect(Collectors.toCollection(TreeSet::new));
        if (names.size() > 1) {
            attempt(names).ifPresent(refusal -> LOG.debug("Trying the drop-ins one by one", refusal));
        }
    }

    private Optional<ChangeRefusedException> attempt(Set<String> names) {
        Map<String, DropIn> before = provisioner.dropIns();
        Map<String, DropIn> after = with(names);
        try {
            change(after);
        } catch (ChangeRefusedException e) {
            return Optional.of(e);
        }
        for (String name : names) {
            waiting.remove(name);
            lastMessage.remove(name);
            String verb = before.containsKey(name) ? "Updated" : "Installed";
            LOG.info("{} the drop-in {}", after.containsKey(name) ? verb : "Removed", shown(name));
        }
        return Optional.empty();
    }

    private Map<String, DropIn> with(Set<String> changes) {
        var dropIns = new TreeMap<>(provisioner.dropIns());
        changes.forEach(name -> dropIns.compute(
                name, (unused, old) -> requireNonNull(waiting.get(name)).orElse(null)));
        return dropIns;
    }

    private void change(Map<String, DropIn> dropIns) {
        provisioner.changeDropIns(dropIns, () -> copies.recordInUse(dropIns));
    }

    private void refuse(String name, @Nullable String reason) {
        if (!Objects.equals(lastMessage.put(name, String.valueOf(reason)), reason)) {
            boolean deleted = Optional.empty().equals(waiting.get(name));
            LOG.error(
                    deleted
                            ? "Removing the drop-in {} is refused, and the server goes on with its own copy. {}"
                            : "The drop-in {} is refused, and the server stays as it was. {}",
                    shown(name),
                    reason);
        }
    }

    private static String shown(String name) {
        return Printable.of(name);
    }
}
