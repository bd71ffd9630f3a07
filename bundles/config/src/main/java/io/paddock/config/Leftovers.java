package io.paddock.config;

import io.paddock.api.Printable;
import io.paddock.api.platform.InvalidSettingException;
import io.paddock.internal.platform.ChangeRefusedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Judges the settings that no installed bundle declares. */
final class Leftovers {
    private static final String ZOOKEEPER_CLASS = "org.apache.zookeeper.";
    private static final Set<String> OFF = Set.of("", "false", "no");
    private static final Set<String> ON = Set.of("true", "yes");

    /** Karaf adds these to the file that it writes. */
    private static final Set<String> KARAF =
            Set.of("org.apache.karaf.features.configKey", "felix.fileinstall.filename");

    private Leftovers() {}

    /**
     * A warning for each that an operator should know has no effect.
     *
     * @throws ChangeRefusedException with a line for each that would leave the server open if it were ignored
     */
    static List<String> review(Map<String, Value> values, List<Key> declared) {
        var warnings = new ArrayList<String>();
        var refusals = new ArrayList<String>();
        boolean awaitsTls = Protections.awaitsTls(values, declared);
        values.forEach((key, value) -> {
            if (!Protections.has(declared, key) && !(awaitsTls && key.startsWith("ssl."))) {
                try {
                    review(key, value, declared)
                            .ifPresent(warning -> warnings.add(Printable.of(value.source() + ": " + warning)));
                } catch (InvalidSettingException e) {
                    // An unknown TLS key may be a misspelt password.
                    refusals.add(value.describe(key, key.startsWith("ssl.")) + ": " + e.getMessage());
                }
            }
        });
        if (!refusals.isEmpty()) {
            throw new ChangeRefusedException(String.join("\n", refusals));
        }
        return warnings;
    }

    private static Optional<String> review(String key, Value value, List<Key> declared) {
        String text = value.text();
        if (ZooKeeperKeys.PROTECTION.contains(key)) {
            if (Conversion.flag(key, text)) {
                throw new InvalidSettingException(
                        key, "no installed feature provides this protection, and the server will not run without it");
            }
            return Optional.empty();
        }
        if (key.equals("serverCnxnFactory")) {
            if (!text.startsWith(ZOOKEEPER_CLASS)) {
                throw new InvalidSettingException(
                        key,
                        "Paddock cannot load a connection factory. Remove the key, or replace the transport bundle");
            }
            return Optional.empty();
        }
        if (key.startsWith("authProvider.")) {
            if (!ZooKeeperKeys.PROVIDERS.contains(text)) {
                throw new InvalidSettingException(
                        key,
                        "Paddock cannot load this class. Remove the key, and drop in an ACL provider bundle for its"
                                + " scheme, as docs/plugins.md describes");
            }
            return Optional.empty();
        }
        if (key.startsWith("ssl.")
                && Protections.has(declared, Protections.TLS_KEY)
                && !ZooKeeperKeys.among(ZooKeeperKeys.TUNING, key)
                && !text.isEmpty()) {
            throw new InvalidSettingException(
                    key,
                    "is not a TLS setting that Paddock can honour"
                            + Spelling.suggestion(
                                    key, declared.stream().map(Key::name).toList()));
        }
        if (ZooKeeperKeys.among(ZooKeeperKeys.BEHAVIOUR, key)) {
            Set<String> asItIs = ZooKeeperKeys.ON_BY_DEFAULT.contains(key) ? ON : OFF;
            return asItIs.contains(text.toLowerCase(Locale.ROOT))
                    ? Optional.empty()
                    : Optional.of(key + " has no effect while no installed feature uses it.");
        }
        if (KARAF.contains(key)
                || ZooKeeperKeys.among(ZooKeeperKeys.TUNING, key)
                || ZooKeeperKeys.among(ZooKeeperKeys.DETAIL, key)) {
            return Optional.empty();
        }
        List<String> known = Stream.concat(declared.stream().map(Key::name), ZooKeeperKeys.all())
                .toList();
        return Optional.of("unknown setting " + key + " is ignored" + Spelling.suggestion(key, known));
    }
}
