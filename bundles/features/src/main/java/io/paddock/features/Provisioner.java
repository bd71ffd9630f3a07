package io.paddock.features;

import io.paddock.api.Printable;
import io.paddock.api.platform.InvalidSettingException;
import io.paddock.config.routing.Routing;
import io.paddock.config.routing.StateFile;
import io.paddock.features.catalog.Catalog;
import io.paddock.features.catalog.Feature;
import io.paddock.features.catalog.FeatureName;
import io.paddock.features.catalog.FeaturesFile;
import io.paddock.features.catalog.Installation;
import io.paddock.internal.platform.ChangeRefusedException;
import io.paddock.internal.platform.FeatureInfo;
import io.paddock.internal.platform.Features;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps what runs in step with what the operator wishes, and remembers the wish across restarts. */
final class Provisioner implements Features {
    private static final Logger LOG = LoggerFactory.getLogger(Provisioner.class);
    private static final String REPOSITORIES = "repositories";

    private final Installation installation;
    private final FeaturesFile shipped;
    private final Routing routing;
    private final Installer installer;
    private final StateFile choicesFile;
    private volatile Wish wish;
    private volatile Selection selection;
    private volatile @Nullable Wish onTrial;
    private List<String> settingsLastTried = List.of();

    Provisioner(Installation installation, Routing routing, Installer installer) {
        this.installation = installation;
        this.routing = routing;
        this.installer = installer;
        shipped = installation.features();
        choicesFile = new StateFile(routing.folder().platform().resolve("features.cfg"));
        selection = new Selection(new Catalog(List.of(shipped)), List.of());
        try {
            Map<String, String> saved = choicesFile.read();
            var repositories = new HashMap<String, List<FeaturesFile>>();
            saved.getOrDefault(REPOSITORIES, "")
                    .lines()
                    .forEach(location -> repositories.put(location, read(location)));
            wish = new Wish(
                    repositories,
                    saved.getOrDefault(FeatureSettings.FEATURES, "")
                            .lines()
                            .map(Choice::parse)
                            .toList(),
                    Map.of());
        } catch (ChangeRefusedException e) {
            throw new ChangeRefusedException(
                    e.getMessage() + ". Put it back, or take it out of " + choicesFile.path(), e);
        }
    }

    Map<String, DropIn> dropIns() {
        return wish.dropIns();
    }

    synchronized void changeDropIns(Map<String, DropIn> dropIns, Runnable commit) {
        change(wish.withDropIns(dropIns), commit);
    }

    long settingsEdits() {
        return routing.edits();
    }

    boolean isInstalled(String feature) {
        return selection.has(feature);
    }

    /** Whether a default feature is to be installed, asked before the drop-ins that others may be defined in are read. */
    boolean isWanted(String feature) {
        List<Choice> configured = Choice.parseAll(routing.peek(FeatureSettings.FEATURES, List.of()));
        return Stream.concat(configured.stream(), wish.choices().stream())
                .filter(choice -> choice.isAbout(feature))
                .reduce((earlier, later) -> later)
                .map(choice -> !choice.removes())
                .orElse(true);
    }

    /** Refuses a {@code features} key that names what does not exist or cannot be removed. */
    void check(String features) {
        Wish basis = Objects.requireNonNullElse(onTrial, wish);
        Selection.of(
                shipped,
                basis,
                key -> key.equals(FeatureSettings.FEATURES) ? features : routing.peek(key, basis.settings()));
    }

    /** Installs and removes what edited settings call for. A failure is not tried again before the next edit. */
    synchronized void followSettings() {
        List<String> settings = decisiveSettings(wish);
        if (!settings.equals(settingsLastTried)) {
            settingsLastTried = settings;
            change(wish, () -> {});
        }
    }

    private List<String> decisiveSettings(Wish basis) {
        return Stream.concat(
                        Stream.of(FeatureSettings.FEATURES),
                        shipped.features().stream()
                                .flatMap(feature -> feature.triggers().stream())
                                .map(Feature.Trigger::key))
                .map(key -> routing.peek(key, basis.settings()))
                .toList();
    }

    private Selection select(Wish next) {
        try {
            return Selection.of(shipped, next, key -> routing.peek(key, next.settings()));
        } catch (InvalidSettingException e) {
            throw routing.refusal(e, next.settings());
        } catch (ChangeRefusedException e) {
            if (selection.features().isEmpty() && !next.choices().isEmpty()) {
                throw new ChangeRefusedException(
                        e.getMessage() + ". The features chosen by command are in " + choicesFile.path(), e);
            }
            throw e;
        }
    }

    private void change(Wish next, Runnable commit) {
        List<String> settings = decisiveSettings(next);
        Selection chosen = select(next);
        onTrial = next;
        try {
            installer.changeTo(Layout.of(chosen, next, installation, installer.running()), commit);
            wish = next;
        } finally {
            onTrial = null;
        }
        Selection before = selection;
        selection = chosen;
        settingsLastTried = settings;
        if (!before.features().isEmpty()) {
            report("Uninstalled", before, chosen);
            report("Installed", chosen, before);
        }
    }

    private static void report(String verb, Selection with, Selection without) {
        with.features().stream()
                .filter(feature -> !without.features().contains(feature))
                .forEach(feature ->
                        LOG.info("{} the feature {}", verb, Printable.of(feature.name() + "/" + feature.version())));
    }

    private void changeAndSave(Wish next) {
        change(
                next,
                () -> choicesFile.write(Map.of(
                        REPOSITORIES,
                        String.join("\n", next.repositories().keySet()),
                        FeatureSettings.FEATURES,
                        next.choices().stream().map(Choice::toString).collect(Collectors.joining("\n")))));
    }

    private List<FeaturesFile> read(String location) {
        return Catalog.withIncludes(FeaturesFile.read(location, installation.find(location)), installation);
    }

    @Override
    public List<FeatureInfo> list() {
        Selection now = selection;
        return now.catalog()
                .features()
                .sorted(Comparator.comparing(Feature::name))
                .map(now::describe)
                .toList();
    }

    @Override
    public FeatureInfo info(String feature) {
        Selection now = selection;
        FeatureName name = FeatureName.parse(feature);
        return now.describe(now.features().stream()
                .filter(name::matches)
                .findFirst()
                .orElseGet(() -> now.catalog().find(name)));
    }

    @Override
    public synchronized void install(String feature) {
        FeatureName name = FeatureName.parse(feature);
        Feature found = selection.catalog().find(name);
        // A newer version in an added file must not be taken unasked. Other files are upgraded on purpose.
        boolean added = wish.repositories().values().stream()
                .flatMap(List::stream)
                .anyMatch(file -> file.features().contains(found));
        changeAndSave(wish.withoutChoice(found.name())
                .withChoice(new FeatureName(found.name(), added ? found.version() : name.version()).toString()));
    }

    @Override
    public synchronized void uninstall(String feature) {
        FeatureInfo found = info(feature);
        if (!found.installed()) {
            throw new ChangeRefusedException("The feature " + Printable.of(feature) + " is not installed");
        }
        Wish next = wish.withoutChoice(found.name());
        changeAndSave(select(next).has(found.name()) ? next.withChoice("-" + found.name()) : next);
    }

    @Override
    public List<String> repositories() {
        return selection.catalog().files().stream()
                .map(FeaturesFile::name)
                .distinct()
                .toList();
    }

    @Override
    public synchronized void addRepository(String location) {
        var repositories = new HashMap<>(wish.repositories());
        repositories.put(location.strip(), read(location.strip()));
        changeAndSave(wish.withRepositories(repositories));
    }

    @Override
    public synchronized void removeRepository(String location) {
        var repositories = new HashMap<>(wish.repositories());
        List<FeaturesFile> files = repositories.remove(location.strip());
        if (files == null) {
            throw new ChangeRefusedException(Printable.of(location) + " was not added with feature:repo-add");
        }
        for (Feature feature : selection.features()) {
            if (feature.repository().equals(files.get(0).name())) {
                throw new ChangeRefusedException("Uninstall its feature " + Printable.of(feature.name()) + " first");
            }
        }
        changeAndSave(wish.withRepositories(repositories));
    }
}
