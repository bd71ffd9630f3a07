package io.paddock.shell;

import io.paddock.internal.storage.StorageAdmin;
import io.paddock.shell.command.CommandFailure;
import io.paddock.shell.command.Services;
import io.paddock.shell.command.Shielded;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.felix.gogo.runtime.Reflective;
import org.apache.felix.service.command.CommandSession;
import org.apache.felix.service.command.Function;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceReference;

/** Stands in front of one of Felix's commands that change bundles, so that it cannot stop the server. */
final class GuardedCommand implements Function {
    static final List<String> NAMES =
            List.of("start", "stop", "update", "refresh", "install", "uninstall", "bundlelevel", "frameworklevel");

    /** These return their failures as text. */
    private static final List<String> SILENT_ON_SUCCESS = List.of("start", "stop", "update", "uninstall");

    private static final String FELIX_COMMANDS = "org.apache.felix.gogo.command.Basic";

    private final String name;
    private final BundleContext context;
    private final Services services;

    GuardedCommand(String name, BundleContext context, Services services) {
        this.name = name;
        this.context = context;
        this.services = services;
    }

    @Override
    public @Nullable Object execute(CommandSession session, List<Object> arguments) throws Exception {
        if ((name.equals("frameworklevel") && !arguments.isEmpty())
                || (name.equals("bundlelevel") && arguments.size() > 1)) {
            throw new CommandFailure("The features file sets the start levels. To stop the server: paddock stop");
        }
        List<Object> checked = name.endsWith("level")
                ? arguments
                : arguments.stream().map(this::checked).toList();
        Object commands = felix(context, FELIX_COMMANDS);
        Object result = Shielded.call(() -> Reflective.invoke(session, commands, name, checked));
        if (SILENT_ON_SUCCESS.contains(name)
                && result != null
                && !result.toString().isBlank()) {
            throw new CommandFailure(result.toString());
        }
        return result;
    }

    /** The object behind some of Felix's own commands. */
    static Object felix(BundleContext context, String service) {
        ServiceReference<?> felix = context.getServiceReference(service);
        if (felix == null) {
            throw new CommandFailure("The bundle with " + service + " is not active");
        }
        Object commands = context.getService(felix);
        context.ungetService(felix);
        return commands;
    }

    /** A bundle becomes its id, as {@code start} knows no names. */
    private Object checked(Object argument) {
        Optional<Bundle> bundle = new BundleConverter(context).find(argument);
        bundle.ifPresent(this::check);
        return bundle.isPresent() ? Long.toString(bundle.get().getBundleId()) : argument;
    }

    private void check(Bundle bundle) {
        if (bundle.getBundleId() == 0) {
            throw new CommandFailure(
                    "Bundle 0 is the whole server. To stop it: paddock stop. To leave the shell: exit");
        }
        if (name.equals("stop") || name.equals("uninstall")) {
            for (StorageAdmin.Holder holder :
                    services.find(StorageAdmin.class).map(StorageAdmin::holders).orElse(List.of())) {
                if (Objects.equals(holder.bundle(), bundle.getSymbolicName())) {
                    throw new CommandFailure(
                            holder.bundle() + " holds the data, as " + holder.setting() + "=" + holder.provider());
                }
            }
        }
    }
}
