package io.paddock.client;

import io.paddock.api.client.Clients;
import io.paddock.internal.transport.ClientService;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceFactory;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;
import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.Designate;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;

/** Gives each bundle a {@link Clients} of its own. It stays while the server bundle is replaced, and so do the sessions. */
@Component(
        configurationPid = "paddock.client",
        configurationPolicy = ConfigurationPolicy.REQUIRE,
        service = {})
@Designate(ocd = ClientComponent.Config.class)
public final class ClientComponent {
    @ObjectClassDefinition(name = "Paddock in-process clients")
    @interface Config {
        @AttributeDefinition(description = "The largest request, in bytes.")
        String jute_maxbuffer() default "1048575";
    }

    private final LocalServer server = new LocalServer();
    private final ServiceRegistration<Clients> registration;
    private @Nullable ClientService bound;

    @Activate
    public ClientComponent(BundleContext context, Config config) {
        configure(config);
        registration = context.registerService(Clients.class, new PerBundle(), null);
    }

    @Modified
    void configure(Config config) {
        server.limitRequests(Integer.decode(config.jute_maxbuffer().strip()));
    }

    @Reference(cardinality = ReferenceCardinality.OPTIONAL, policy = ReferencePolicy.DYNAMIC)
    synchronized void bindServer(ClientService service) {
        bound = service;
        server.use(service);
    }

    synchronized void unbindServer(ClientService service) {
        if (service.equals(bound)) {
            bound = null;
            server.use(null);
        }
    }

    @Deactivate
    void deactivate() {
        registration.unregister();
        server.close();
    }

    private final class PerBundle implements ServiceFactory<Clients> {
        @Override
        public Clients getService(Bundle user, ServiceRegistration<Clients> service) {
            return new LocalClients(server);
        }

        @Override
        public void ungetService(Bundle user, ServiceRegistration<Clients> service, Clients clients) {
            ((LocalClients) clients).close();
        }
    }
}
