package io.paddock.itests.soak;

import io.paddock.harness.Await;
import io.paddock.harness.Cluster;
import io.paddock.harness.Fault;
import io.paddock.harness.Server;
import io.paddock.itests.plugins.DropIns;
import io.paddock.itests.plugins.Plugin;
import io.paddock.itests.support.Launcher;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.TreeMap;

/**
 * The soak's faults, in shuffled rounds. A new process or bundle would hide a leak, so only server 1 is ever ended and
 * only server 2 updated. All three hang, are cut off and take turns to lead.
 */
final class Trouble {
    private static final List<Fault> SURVIVABLE = List.of(
            Fault.FREEZE_LEADER,
            Fault.FREEZE_FOLLOWER,
            Fault.ISOLATE_LEADER,
            Fault.ISOLATE_FOLLOWER,
            Fault.ISOLATE_ALL,
            Fault.DEAFEN_LEADER,
            Fault.MUTE_LEADER,
            Fault.CUT_ONE_LINK);
    private static final List<String> BUNDLES =
            List.of("server", "transport-netty", "quorum-zab", "journal", "storage-file");

    private final Cluster cluster;
    private final Server mortal;
    private final Server updated;
    private final Random random = new Random();
    private final Queue<Blow> round = new ArrayDeque<>();
    private final Map<String, Integer> tally = new TreeMap<>();
    private int edition;

    private record Blow(String name, Action action) {}

    private interface Action {
        void take() throws Exception;
    }

    Trouble(Cluster cluster) {
        this.cluster = cluster;
        mortal = cluster.server(1);
        updated = cluster.server(2);
    }

    boolean livesThroughout(Server server) {
        return !server.equals(mortal);
    }

    /** Returns once the next fault has come and gone. */
    void strike() throws Exception {
        if (round.isEmpty()) {
            round.addAll(shuffledRound());
        }
        Blow blow = round.remove();
        tally.merge(blow.name(), 1, Integer::sum);
        blow.action().take();
        cluster.servers().forEach(Server::awaitServing);
    }

    /** How often each fault has struck. */
    Map<String, Integer> tally() {
        return tally;
    }

    private List<Blow> shuffledRound() {
        var blows = new ArrayList<Blow>();
        SURVIVABLE.forEach(fault -> blows.add(new Blow(fault.name(), () -> endure(fault))));
        BUNDLES.forEach(bundle -> blows.add(new Blow("update " + bundle, () -> update(bundle))));
        blows.add(new Blow("KILL_LEADER", () -> end(mortal, mortal::kill)));
        blows.add(new Blow("TERMINATE_LEADER", () -> end(mortal, mortal::terminate)));
        blows.add(new Blow("KILL_FOLLOWER", () -> end(cluster.server(3), mortal::kill)));
        Collections.shuffle(blows, random);
        return blows;
    }

    private void endure(Fault fault) {
        Runnable repair = fault.strike(cluster);
        letItLast();
        repair.run();
    }

    private void update(String bundle) throws Exception {
        new DropIns().deploy(updated, Plugin.shipped(bundle).edition(++edition));
    }

    private void end(Server leader, Runnable ending) {
        Await.until(leader + " to take over", () -> {
            Launcher.shell(cluster.leader(), "ensemble:transfer " + leader.id());
            return leader.hasMode("leader");
        });
        ending.run();
        letItLast();
        mortal.start();
    }

    /** Longer than {@code leaderTimeout}, and at times than a visitor's session. */
    private void letItLast() {
        Await.pause(Duration.ofMillis(random.nextInt(1_500, 6_000)));
    }
}
