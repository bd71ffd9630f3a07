package io.paddock.config;

import io.paddock.api.Printable;
import io.paddock.api.platform.InvalidSettingException;
import io.paddock.config.routing.Layer;
import io.paddock.config.routing.Routing;
import io.paddock.config.routing.ServerFolder;
import io.paddock.config.routing.StateFile;
import io.paddock.internal.platform.ChangeRefusedException;
import io.paddock.internal.platform.Setting;
import io.paddock.internal.platform.Settings;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A server's settings over time. Every change, from whichever source, is checked whole and then applied whole. */
final class LiveSettings implements Settings, Routing {
    private static final Logger LOG = LoggerFactory.getLogger(LiveSettings.class);
    private static final String OVERRIDES = "config:set";

    private final Components components;
    private final ServerFolder folder;
    private final StateFile overridesFile;
    private final AtomicLong edits = new AtomicLong();
    private volatile Sources sources;
    private volatile InForce inForce = InForce.NOTHING;
    private volatile boolean routed;
    private Set<String> warned = Set.of();
    private List<Declaration> served = List.of();

    LiveSettings(Layer file, Properties system, Components components) {
        this.components = components;
        Layer properties = Layer.ofSystem(system);
        folder = ServerFolder.of(file, properties).withWorkspaceOf(system);
        overridesFile = new StateFile(folder.platform().resolve("overrides.cfg"));
        sources = new Sources(List.of(), properties, file, List.of(), new Layer(OVERRIDES, overridesFile.read()));
    }

    @Override
    public ServerFolder folder() {
        return folder;
    }

    @Override
    public String peek(String key, List<Layer> dropIns) {
        return sources.withProvisioned(List.of(), dropIns).values().entrySet().stream()
                .filter(entry -> Key.covers(key, entry.getKey()))
                .map(entry -> entry.getValue().text())
                .collect(Collectors.joining("\n"));
    }

    @Override
    public ChangeRefusedException refusal(InvalidSettingException problem, List<Layer> dropIns) {
        Sources proposed = sources.withProvisioned(List.of(), dropIns);
        var router = new Router(List.of(), List.of(), proposed.file().source());
        return new ChangeRefusedException(router.describe(problem, proposed.values()), problem);
    }

    @Override
    public synchronized void route(List<Layer> features, List<Layer> dropIns) {
        apply(sources.withProvisioned(features, dropIns));
    }

    @Override
    public synchronized void exclusively(Runnable change) {
        change.run();
    }

    @Override
    public long edits() {
        return edits.get();
    }

    boolean routed() {
        return routed;
    }

    /** Serves bundles that were started by other means than a feature or a drop-in. */
    synchronized void reroute() {
        if (!components.declarations().equals(served)) {
            apply(sources);
        }
    }

    synchronized void edit(Layer file) {
        apply(sources.withFile(file));
    }

    @Override
    public List<Setting> list() {
        return inForce.list();
    }

    @Override
    public List<String> undeclared() {
        return inForce.undeclared();
    }

    @Override
    public Setting get(String key) {
        InForce current = inForce;
        return current.find(key)
                .orElseThrow(() -> new ChangeRefusedException(
                        "No installed bundle has the setting " + Printable.of(key) + hint(key, current.keys())));
    }

    private static String hint(String key, List<Key> declared) {
        return ZooKeeperKeys.among(ZooKeeperKeys.all().toList(), key)
                ? ". To turn on a feature such as audit, tls or sasl, put its keys in the settings file"
                : Spelling.suggestion(key, declared.stream().map(Key::name).toList());
    }

    @Override
    public synchronized Setting set(String key, String value) {
        var overrides = new HashMap<>(sources.overrides().values());
        overrides.put(get(key).key(), value.strip());
        apply(sources.withOverrides(overrides));
        return get(key);
    }

    @Override
    public synchronized void unset(String key) {
        var overrides = new HashMap<>(sources.overrides().values());
        if (overrides.remove(key) == null) {
            throw new ChangeRefusedException(Printable.of(key) + " was not set with " + OVERRIDES);
        }
        apply(sources.withOverrides(overrides));
    }

    private void apply(Sources next) {
        refuseMovedDataDir(next);
        List<Declaration> declarations = components.declarations();
        var router = new Router(declarations, components.checks(), next.file().source());
        var foreign = new ForeignConfigurations(next.layers(), declarations);
        InForce after = inForce.next(router.keys().toList(), next.values());
        var warnings = new LinkedHashSet<>(Leftovers.review(foreign.without(after.written()), after.keys()));
        if (!routed) {
            Protections.refuseMissing(after.values(), after.keys());
        }
        var configurations = new LinkedHashMap<String, Map<String, Object>>();
        try {
            // What a restart would find must be usable too.
            if (!after.written().equals(after.values())) {
                router.route(after.written());
            }
            configurations.putAll(router.route(after.values()));
        } catch (ChangeRefusedException e) {
            // A misspelt key is often why another one is refused.
            warnOnce(warnings);
            throw e;
        }
        configurations.putAll(foreign.configurations());
        if (!next.overrides().equals(sources.overrides())) {
            overridesFile.write(next.overrides().values());
        }

        InForce before = inForce;
        warnings.addAll(Notices.hidden(next, after));
        warnings.addAll(Notices.awaitingRestart(after));
        warnings.addAll(Notices.takenLiterally(after));
        boolean edited =
                !next.file().equals(sources.file()) || !next.overrides().equals(sources.overrides());
        sources = next;
        if (edited) {
            edits.incrementAndGet();
        }
        inForce = after;
        routed = true;
        components.deliver(configurations);
        served = declarations;
        after.changesSince(before).forEach(change -> LOG.info("{}", change));
        warnOnce(warnings);
    }

    /** Drop-ins and overrides are kept under {@code dataDir}, so a restart could not find them if they moved it. */
    private static void refuseMovedDataDir(Sources next) {
        Stream.of(next.features(), next.dropIns(), List.of(next.overrides()))
                .flatMap(List::stream)
                .filter(layer -> layer.values().containsKey(ServerFolder.KEY))
                .findFirst()
                .ifPresent(layer -> {
                    throw new ChangeRefusedException(
                            Printable.of(layer.source()) + ": dataDir can be set only in the settings file");
                });
    }

    private void warnOnce(Set<String> warnings) {
        warnings.stream().filter(warning -> !warned.contains(warning)).forEach(warning -> LOG.warn("{}", warning));
        warned = warnings;
    }
}
