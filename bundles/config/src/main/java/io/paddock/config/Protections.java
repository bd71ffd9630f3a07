package io.paddock.config;

import static java.util.Objects.requireNonNull;

import io.paddock.internal.platform.ChangeRefusedException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Settings that promise a protection which a feature has to deliver. */
final class Protections {
    static final String TLS_KEY = "ssl.keyStore.location";

    private static final Set<String> OFF = Set.of("", "false", "no", "-1");

    /** {@code ownKey} is declared exactly when the feature, or a replacement for it, is active. */
    private record Feature(String name, String ownKey, List<String> neededBy) {
        Optional<String> wantedBy(Map<String, Value> values) {
            return neededBy.stream()
                    .filter(key -> values.containsKey(key)
                            && !OFF.contains(values.get(key).text().toLowerCase(Locale.ROOT)))
                    .findFirst();
        }
    }

    private static final Feature TLS = new Feature(
            "tls", TLS_KEY, List.of("secureClientPort", "client.portUnification", "sslQuorum", "portUnification"));
    private static final List<Feature> FEATURES = List.of(
            TLS,
            new Feature(
                    "sasl",
                    "sasl.serverconfig",
                    List.of(
                            "java.security.auth.login.config",
                            "sessionRequireClientSASLAuth",
                            "quorum.auth.enableSasl")));

    private Protections() {}

    /**
     * For start-up in a container that installs no features by itself, as Karaf. Later, an edit may come before the
     * feature that it calls for; until then, those that need the feature refuse connections.
     *
     * @throws ChangeRefusedException if a feature is missing
     */
    static void refuseMissing(Map<String, Value> values, List<Key> declared) {
        for (Feature feature : FEATURES) {
            if (has(declared, feature.ownKey())) {
                continue;
            }
            feature.wantedBy(values).ifPresent(key -> {
                throw new ChangeRefusedException(requireNonNull(values.get(key)).describe(key, false)
                        + ": needs the feature " + feature.name() + ", and the server will not run without it");
            });
        }
    }

    /** Whether the feature {@code tls} is called for, and not there yet. */
    static boolean awaitsTls(Map<String, Value> values, List<Key> declared) {
        return !has(declared, TLS_KEY) && TLS.wantedBy(values).isPresent();
    }

    static boolean has(List<Key> declared, String name) {
        return declared.stream().anyMatch(key -> key.covers(name));
    }
}
