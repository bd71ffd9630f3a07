package io.paddock.migration;

import io.paddock.api.platform.Halt;
import io.paddock.api.replication.Journal;
import io.paddock.api.replication.Replication;
import io.paddock.api.replication.StateMachine;
import io.paddock.internal.offline.OfflineStorage;
import io.paddock.internal.platform.Settings;
import io.paddock.internal.storage.Importer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.metatype.annotations.Designate;

/** Offers {@link Takeover} to the server's storage. */
@Component(configurationPid = MigrationConfig.PID, configurationPolicy = ConfigurationPolicy.REQUIRE)
@Designate(ocd = MigrationConfig.class)
public final class ImportComponent implements Importer {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final BundleContext context;
    private final Settings settings;
    private final List<Path> directories;
    private final Halt halt;
    private final MigrationConfig config;
    private final AtomicBoolean started = new AtomicBoolean();

    @Reference
    private volatile List<Replication> quorums = List.of();

    @Activate
    public ImportComponent(
            BundleContext context,
            @Reference Settings settings,
            @Reference OfflineStorage storage,
            @Reference Halt halt,
            MigrationConfig config) {
        this.context = context;
        this.settings = settings;
        this.directories = storage.directories();
        this.halt = halt;
        this.config = config;
    }

    @Override
    public Journal adopt(StateMachine machine, Journal journal) throws IOException {
        // When storage is opened again, after a fault of the disk, the ports are this server's own.
        boolean first = !started.getAndSet(true);
        return new Takeover(
                        Installation.of(context, settings, directories, config),
                        () -> new PortClaim(first ? ports() : List.of(), PATIENCE),
                        halt)
                .adopt(machine, journal);
    }

    private List<InetSocketAddress> ports() {
        List<InetSocketAddress> addresses = new ArrayList<>();
        quorums.forEach(quorum -> addresses.addAll(quorum.ownAddresses()));
        for (String key : List.of("clientPort", "secureClientPort")) {
            String host = Installation.valueOf(settings, key + "Address").orElse("0.0.0.0");
            Installation.valueOf(settings, key)
                    .map(Integer::valueOf)
                    .filter(port -> port > 0)
                    .ifPresent(port -> addresses.add(new InetSocketAddress(host, port)));
        }
        return addresses;
    }
}
