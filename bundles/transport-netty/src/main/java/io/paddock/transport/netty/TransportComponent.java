package io.paddock.transport.netty;

import io.paddock.api.platform.Halt;
import io.paddock.api.platform.Ready;
import io.paddock.internal.security.Tls;
import io.paddock.internal.transport.ClientService;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;
import org.osgi.service.metatype.annotations.Designate;

/** Opens the client port once the server and every configured feature are active. */
@Component(configurationPid = TransportConfig.PID, configurationPolicy = ConfigurationPolicy.REQUIRE)
@Designate(ocd = TransportConfig.class)
public final class TransportComponent {
    private final Transport transport;

    @Activate
    public TransportComponent(
            @Reference Ready ready, @Reference ClientService service, @Reference Halt halt, TransportConfig config) {
        var threads =
                ThreadCount.of(config.clientThreads(), Runtime.getRuntime().availableProcessors());
        transport = new Transport(service, halt, TransportSettings.of(config), Sockets.best(), threads);
        if (TransportSettings.linesMayNameHost(config)) {
            transport.awaitMemberAddress();
        }
        transport.secure(SecureSettings.of(config));
    }

    /** After the TLS keys have been bound. */
    @Activate
    void activate() {
        transport.start();
    }

    @Reference(cardinality = ReferenceCardinality.OPTIONAL, policy = ReferencePolicy.DYNAMIC, target = Tls.FOR_CLIENTS)
    void setTls(Tls keys) {
        transport.useTls(keys);
    }

    void unsetTls(Tls keys) {
        transport.dropTls(keys);
    }

    @Modified
    void modified(TransportConfig config) {
        transport.secure(SecureSettings.of(config));
        transport.configure(TransportSettings.of(config));
    }

    @Deactivate
    void deactivate() {
        transport.close();
    }
}
