package io.paddock.simulator;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.paddock.simulator.client.Auditor;
import io.paddock.simulator.client.Call;
import io.paddock.simulator.client.Client;
import io.paddock.simulator.client.Request;
import io.paddock.simulator.disk.Drive;
import io.paddock.simulator.ensemble.Ensemble;
import io.paddock.simulator.ensemble.Host;
import io.paddock.simulator.ensemble.Setup;
import io.paddock.simulator.world.Promise;
import io.paddock.simulator.world.Violation;
import io.paddock.simulator.world.World;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** An ensemble with its clients. A seed's run and a scripted scenario both use one, and both end in {@link #settle}. */
public final class Simulation {
    private static final long PATIENCE = SECONDS.toNanos(30);
    private static final long POLL = World.millis(20);

    final World world;
    final Ensemble ensemble;
    final Auditor auditor;
    final List<Client> clients = new ArrayList<>();

    Simulation(World world, Setup setup) {
        this.world = world;
        this.ensemble = new Ensemble(world, setup);
        this.auditor = new Auditor(ensemble);
        world.trace(setup::toString);
    }

    Client addClient(int timeoutMillis, Supplier<Host> route) {
        var client = new Client("client " + (char) ('A' + clients.size()), auditor, timeoutMillis, route);
        clients.add(client);
        return client;
    }

    Host anyHost() {
        return world.pick(ensemble.hosts());
    }

    /** Runs until {@code condition} holds, and stops at the very event that makes it hold. */
    void await(String what, BooleanSupplier condition) {
        if (!world.runUntil(condition, PATIENCE)) {
            throw notInTime(what);
        }
    }

    /** Like {@link #await}, but cheaper, since it only looks now and then. */
    void poll(String what, BooleanSupplier condition) {
        for (long end = world.now() + PATIENCE; !condition.getAsBoolean(); world.runFor(POLL)) {
            if (world.now() > end) {
                throw notInTime(what);
            }
        }
    }

    /** Repairs everything. Then every client must get a write through, and every member must have the same tree. */
    void settle() {
        world.trace(() -> "the faults stop");
        var sound = new Setup();
        ensemble.setup().threadLatency = sound.threadLatency;
        ensemble.setup().diskLatency = sound.diskLatency;
        ensemble.setup().peerLatency = sound.peerLatency;
        ensemble.network().unblockAll();
        ensemble.hosts().forEach(host -> host.drive().set(Drive.Trap.NONE));
        Map<Client, Call> probes = new HashMap<>();
        poll("every client to get a write through", () -> {
            // A server that was stopping when the faults did needs starting later.
            ensemble.hosts().forEach(Host::start);
            clients.forEach(client -> probe(client, probes));
            return probes.size() == clients.size() && probes.values().stream().allMatch(Call::isAnswered);
        });
        awaitSameTrees();
    }

    /** Every client dies, after which every session must expire and take its ephemeral nodes along. */
    void abandonSessions() {
        for (Client client : clients) {
            client.stop();
            client.crash();
        }
        poll(
                "every session to expire",
                () -> !ensemble.ledger().tree().sessions().iterator().hasNext());
        awaitSameTrees();
    }

    private void probe(Client client, Map<Client, Call> probes) {
        Call last = probes.get(client);
        if ((last == null || last.isLost()) && client.isConnected()) {
            probes.put(client, client.send(Request.sureWrite(auditor.newData(0))));
        }
    }

    private void awaitSameTrees() {
        poll("every member to catch up", () -> {
            ensemble.hosts().forEach(Host::start);
            return ensemble.isLevel();
        });
        ensemble.compareTrees();
    }

    private Violation notInTime(String what) {
        return Promise.RECOVERY.broken(
                "waited " + NANOSECONDS.toSeconds(PATIENCE) + " s for " + what + ": " + ensemble);
    }
}
