package io.paddock.itests.plugins.editions;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.paddock.api.acl.Peer;
import io.paddock.api.platform.Halt;
import io.paddock.api.platform.Ready;
import io.paddock.internal.transport.ClientService;
import io.paddock.internal.transport.Word;
import io.paddock.transport.netty.TransportComponent;
import io.paddock.transport.netty.TransportConfig;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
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
                "word",
                lookUp -> ((Optional<?>) requireNonNull(lookUp.call())).map(word -> signed((Word) word, signature)));
        netty = new TransportComponent(ready, signing, halt, config);
    }

    private static Word signed(Word word, String signature) {
        return new Word() {
            @Override
            public int argumentBytes() {
                return word.argumentBytes();
            }

            @Override
            public CompletableFuture<byte[]> answer(Peer asker, byte[] argument) {
                return word.answer(asker, argument)
                        .thenApply(text -> (new String(text, UTF_8) + signature).getBytes(UTF_8));
            }
        };
    }

    @Activate
    void activate() throws ReflectiveOperationException {
        call("activate");
    }

    @Deactivate
    void deactivate() throws ReflectiveOperationException {
        call("deactivate");
    }

    private void call(String lifeCycleMethod) throws ReflectiveOperationException {
        var method = TransportComponent.class.getDeclaredMethod(lifeCycleMethod);
        method.setAccessible(true);
        method.invoke(netty);
    }
}
