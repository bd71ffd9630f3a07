package io.paddock.shell.command;

import io.paddock.internal.platform.FeatureInfo;
import io.paddock.internal.platform.Features;
import io.paddock.json.Fields;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Shows, installs and removes this server's features. */
@Command(name = "feature")
final class FeatureCommands extends CommandGroup {
    private static final String NAME = "NAME[/VERSION]";

    @Command(name = "list", description = "Lists the known features.", footer = "  feature:list -i")
    void list(
            @Option(
                            names = {"-i", "--installed"},
                            description = "Only those installed.")
                    boolean installed)
            throws IOException {
        out().list(features().list().stream()
                .filter(feature -> !installed || feature.installed())
                .map(FeatureCommands::row));
    }

    private static Fields row(FeatureInfo feature) {
        return new Fields()
                .with("name", feature.name())
                .with("version", feature.version())
                .with("installed", feature.installed())
                .with("required", feature.required())
                .with("description", feature.description());
    }

    @Command(name = "info", description = "Shows what a feature is made of.", footer = "  feature:info digest")
    void info(@Parameters(paramLabel = NAME) String name) throws IOException {
        FeatureInfo feature = features().info(name);
        out().report(row(feature)
                .with("repository", feature.repository())
                .with("features", feature.features())
                .with("bundles", feature.bundles())
                .with("settings", feature.settings()));
    }

    @Command(
            name = "install",
            description = "Installs a feature: all of it or none, across restarts too.",
            footer = "  feature:install reaper-ttl")
    void install(@Parameters(paramLabel = NAME) String name) throws Exception {
        Shielded.run(() -> features().install(name));
        out().result(name + " is installed", row(features().info(name)));
    }

    @Command(
            name = "uninstall",
            description = "Removes a feature, across restarts too.",
            footer = "  feature:uninstall reaper-ttl")
    void uninstall(@Parameters(paramLabel = NAME) String name) throws Exception {
        Shielded.run(() -> features().uninstall(name));
        out().result(name + " is removed", row(features().info(name)));
    }

    @Command(
            name = "repo-add",
            description = "Makes the features of a features file known.",
            footer = {
                "  feature:repo-add /opt/tokens/features.xml",
                "  feature:repo-add mvn:com.example/tokens/1.0.0/xml/features"
            })
    void addRepository(
            @Parameters(paramLabel = "LOCATION", description = "An absolute path, or a file: or mvn: URL.")
                    String location)
            throws Exception {
        List<FeatureInfo> before = features().list();
        Shielded.run(() -> features().addRepository(location));
        out().list(features().list().stream()
                .filter(feature -> !before.contains(feature))
                .map(FeatureCommands::row));
    }

    @Command(
            name = "repo-remove",
            description = "Forgets a features file.",
            footer = "  feature:repo-remove /opt/tokens/features.xml")
    void removeRepository(@Parameters(paramLabel = "LOCATION") String location) throws Exception {
        Shielded.run(() -> features().removeRepository(location));
        listRepositories();
    }

    @Command(name = "repo-list", description = "Lists the known features files.", footer = "  feature:repo-list")
    void listRepositories() throws IOException {
        out().list(features().repositories().stream());
    }

    private Features features() {
        return service(Features.class);
    }
}
