package io.paddock.shell.command;

import io.paddock.api.Printable;
import io.paddock.api.RefusedException;
import io.paddock.api.recipes.Instance;
import io.paddock.internal.viewer.Inspector;
import io.paddock.json.Fields;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Shows service registries, Curator's too. */
@Command(name = "registry")
final class RegistryCommands extends RecipeGroup {
    @Command(
            name = "list",
            description = "Lists the registered instances of each service.",
            footer = {"  registry:list", "  registry:list /discovery | grep billing"})
    void list(
            @Parameters(
                            paramLabel = PATH,
                            defaultValue = "/services",
                            description = "The registry's base path; the default is /services.")
                    String typed)
            throws IOException, RefusedException, InterruptedException {
        String base = path(typed);
        List<Inspector.Registered> instances = inspector().instances(client(base), base);
        out().list(instances.stream().map(this::row));
        if (instances.isEmpty() && !json) {
            out().warn("No instance is registered under " + Printable.of(base));
        }
    }

    private Fields row(Inspector.Registered registered) {
        Instance instance = registered.instance();
        var metadata = new Fields();
        instance.metadata().forEach(metadata::with);
        Fields row = new Fields()
                .with("service", instance.service())
                .with("id", instance.id())
                .with("host", instance.address().isEmpty() ? null : instance.address())
                .with("port", instance.port() == 0 ? null : instance.port())
                .with("sslPort", instance.sslPort() == 0 ? null : instance.sslPort())
                .with("enabled", instance.enabled());
        return withOwner(row, registered.stat())
                .with(
                        "metadata",
                        json ? metadata : List.copyOf(instance.metadata().entrySet()));
    }
}
