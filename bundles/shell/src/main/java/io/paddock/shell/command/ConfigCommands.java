package io.paddock.shell.command;

import io.paddock.api.Printable;
import io.paddock.internal.platform.Setting;
import io.paddock.internal.platform.Settings;
import io.paddock.json.Fields;
import java.io.IOException;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Shows and changes this server's settings. */
@Command(name = "config")
final class ConfigCommands extends CommandGroup {
    @Command(
            name = "list",
            description = "Lists the settings: value, source, and whether a change is live.",
            footer = {"  config:list session", "  config:list --changed"})
    void list(
            @Option(names = "--changed", description = "Leave out those at their defaults.") boolean changed,
            @Parameters(
                            paramLabel = "TEXT",
                            arity = "0..1",
                            defaultValue = "",
                            description = "Only keys that contain this.")
                    String text)
            throws IOException {
        out().list(service(Settings.class).list().stream()
                .filter(setting -> setting.key().toLowerCase(Locale.ROOT).contains(text.toLowerCase(Locale.ROOT)))
                .filter(setting -> !changed || !setting.source().equals("default") || setting.pending() != null)
                .map(setting -> json ? fields(setting) : row(setting)));
    }

    private static Fields row(Setting setting) {
        return new Fields()
                .with("key", setting.key())
                .with("live", setting.live())
                .with(
                        "value",
                        setting.value()
                                + (setting.pending() == null ? "" : " (" + setting.pending() + " after a restart)"))
                .with("source", setting.source());
    }

    private static Fields fields(Setting setting) {
        return new Fields()
                .with("key", setting.key())
                .with("value", setting.value())
                .with("source", setting.source())
                .with("live", setting.live())
                .with("pending", setting.pending())
                .with("description", setting.description());
    }

    @Command(
            name = "get",
            description = "Prints one setting's value.",
            footer = {"  config:get maxClientCnxns", "  config:get -l tickTime"})
    void get(
            @Option(names = "-l", description = "Print its source and meaning too.") boolean detailed,
            @Parameters(paramLabel = "KEY") String key)
            throws IOException {
        Setting setting = service(Settings.class).get(key);
        if (detailed || json) {
            out().report(fields(setting));
        } else {
            out().line(Printable.of(setting.value()));
        }
    }

    @Command(
            name = "set",
            description = {
                "Overrides a setting on this server, across restarts too.",
                "The settings file is left as it is."
            },
            footer = {"  config:set logLevel DEBUG", "  config:set maxClientCnxns=200"})
    void set(
            @Parameters(index = "0", paramLabel = "KEY") String key,
            @Parameters(index = "1", arity = "0..1", paramLabel = "VALUE") @Nullable String value)
            throws Exception {
        String[] pair = value == null ? key.split("=", 2) : new String[] {key, value};
        if (pair.length < 2) {
            throw CommandFailure.misuse("Give a value, as in: config:set logLevel DEBUG");
        }
        Settings settings = service(Settings.class);
        confirm(Shielded.call(() -> settings.set(pair[0], pair[1])));
    }

    @Command(name = "unset", description = "Takes back a config:set.", footer = "  config:unset logLevel")
    void unset(@Parameters(paramLabel = "KEY") String key) throws Exception {
        Settings settings = service(Settings.class);
        Shielded.run(() -> settings.unset(key));
        Optional<Setting> beneath = settings.list().stream()
                .filter(setting -> setting.key().equals(key))
                .findFirst();
        if (beneath.isPresent()) {
            confirm(beneath.get());
        } else {
            out().result(key + " is no longer set", new Fields().with("key", key));
        }
    }

    private void confirm(Setting setting) throws IOException {
        String text = setting.pending() == null
                ? setting.key() + "=" + setting.value() + " is in force"
                : setting.key() + "=" + setting.pending() + " needs a restart. Until then it is " + setting.value();
        out().result(text, fields(setting));
    }
}
