package io.paddock.shell;

import io.paddock.api.Printable;
import io.paddock.api.admin.Audit;
import io.paddock.api.client.Clients;
import io.paddock.config.routing.Routing;
import io.paddock.internal.LogLimiter;
import io.paddock.internal.admin.Audits;
import io.paddock.internal.platform.ServiceLookup;
import io.paddock.shell.command.PaddockCommand;
import io.paddock.shell.command.Services;
import io.paddock.shell.link.ShellSocket;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.felix.service.command.CommandProcessor;
import org.apache.felix.service.command.Converter;
import org.apache.felix.service.command.Function;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Opens the shell's socket. The commands are loaded when the first shell attaches, and so cost no start-up time. */
@Component(service = {})
public final class ShellComponent {
    private static final Logger LOG = LoggerFactory.getLogger(ShellComponent.class);

    private final BundleContext context;
    private final CommandProcessor gogo;
    private final Clients clients;
    private final ServiceLookup lookup;
    private final Audit audits;
    private final List<ServiceRegistration<?>> registrations = new CopyOnWriteArrayList<>();
    private final Services services = this::find;
    private @Nullable ShellServer server;

    @Activate
    public ShellComponent(
            BundleContext context,
            @Reference Routing routing,
            @Reference CommandProcessor gogo,
            @Reference Clients clients) {
        this.context = context;
        this.gogo = gogo;
        this.clients = clients;
        lookup = new ServiceLookup(context);
        audits = new Audits(() -> lookup.all(Audit.class), new LogLimiter(System::nanoTime));
        ShellSocket socket = ShellSocket.of(routing.folder());
        try {
            server = new ShellServer(socket, this::withCommands, services);
        } catch (IOException e) {
            LOG.warn(
                    "There is no shell, as {} cannot be opened: {}",
                    Printable.of(socket.path().toString()),
                    Printable.of(e.toString()));
        }
    }

    private <T> Optional<T> find(Class<T> type) {
        if (type == Clients.class) {
            return Optional.of(type.cast(clients));
        }
        if (type == Audit.class) {
            return Optional.of(type.cast(audits));
        }
        return lookup.all(type).stream().findFirst();
    }

    private CommandProcessor withCommands() {
        if (registrations.isEmpty()) {
            registrations.add(context.registerService(Converter.class, new BundleConverter(context), null));
            PaddockCommand.all().forEach(command -> register(command.scope(), command.function(), command));
            GuardedCommand.NAMES.forEach(name -> register("felix", name, new GuardedCommand(name, context, services)));
            DiscreetCommand.all(context, services)
                    .forEach(command -> register(command.scope(), command.name(), command));
        }
        return gogo;
    }

    private void register(String scope, String name, Function command) {
        // The ranking puts a guard in front of Felix's command of the same name.
        Map<String, Object> properties = Map.of(
                CommandProcessor.COMMAND_SCOPE,
                scope,
                CommandProcessor.COMMAND_FUNCTION,
                name,
                Constants.SERVICE_RANKING,
                1);
        registrations.add(context.registerService(Function.class, command, FrameworkUtil.asDictionary(properties)));
    }

    @Deactivate
    void deactivate() throws IOException, InterruptedException {
        if (server != null) {
            server.close();
        }
        registrations.forEach(ServiceRegistration::unregister);
    }
}
