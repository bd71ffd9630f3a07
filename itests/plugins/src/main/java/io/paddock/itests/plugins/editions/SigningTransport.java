package io.paddock.itests.plugins.editions;

import io.paddock.api.platform.Halt;
import io.paddock.api.platform.Ready;
import io.paddock.api.transport.ClientService;
import io.paddock.transport.netty.TransportComponent;
import io.paddock.transport.netty.TransportConfig;
import java.util.Optional;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.metatype.annotations.Designate;

/** The Netty transport. It signs the answers to four-letter words with its edition. */
@Component(configurationPid = TransportConfig.PID, configurationPolicy = ConfigurationPolicy.REQUIRE)
@Designate(ocd = TransportConfig.class)
public final class SigningTransport {
    private final TransportComponent netty;

    @Activate
    public SigningTransport(
            @Reference Ready ready, @Reference ClientService service, @Reference Halt halt, TransportConfig config) {
        String signature = "Transport: edition " + Edition.number() + "\n";
        ClientService signing = Edition.intercepting(
                ClientService.class,
                service,
                "answer",
                answer -> ((Optional<?>) answer.call()).map(text -> text + signature));
        netty = new TransportComponent(ready, signing, halt, config);
    }

    @Deactivate
    void deactivate() throws ReflectiveOperationException {
        var deactivate = TransportComponent.class.getDeclaredMethod("deactivate");
        deactivate.setAccessible(true);
        deactivate.invoke(netty);
    }
}
