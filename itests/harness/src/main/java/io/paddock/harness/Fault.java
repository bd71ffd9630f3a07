package io.paddock.harness;

import java.util.List;
import java.util.Random;

/** Something that goes wrong in an ensemble of three. */
public enum Fault {
    KILL_LEADER,
    KILL_FOLLOWER,
    KILL_ALL,
    TERMINATE_LEADER,
    FREEZE_LEADER,
    FREEZE_FOLLOWER,
    ISOLATE_LEADER,
    ISOLATE_FOLLOWER,
    ISOLATE_ALL,
    DEAFEN_LEADER,
    MUTE_LEADER,
    CUT_ONE_LINK;

    /** Brings the fault about, and returns what ends it. */
    public Runnable strike(Cluster cluster) {
        Server leader = cluster.leader();
        List<Server> others = cluster.servers().stream()
                .filter(server -> server.id() != leader.id())
                .toList();
        Server follower = others.get(new Random().nextInt(others.size()));
        Network network = cluster.network();
        switch (this) {
            case KILL_LEADER -> leader.kill();
            case KILL_FOLLOWER -> follower.kill();
            case KILL_ALL -> cluster.servers().forEach(Server::kill);
            case TERMINATE_LEADER -> leader.terminate();
            case FREEZE_LEADER -> leader.freeze();
            case FREEZE_FOLLOWER -> follower.freeze();
            case ISOLATE_LEADER -> network.cut(leader, others);
            case ISOLATE_FOLLOWER -> network.cut(follower, cluster.servers());
            case ISOLATE_ALL -> others.forEach(server -> network.cut(server, cluster.servers()));
            case DEAFEN_LEADER -> others.forEach(server -> network.cutOneWay(server, leader));
            case MUTE_LEADER -> others.forEach(server -> network.cutOneWay(leader, server));
            case CUT_ONE_LINK -> network.cut(leader, List.of(follower));
        }
        return () -> {
            network.heal();
            cluster.servers().stream().filter(Server::isAlive).forEach(Server::thaw);
            cluster.startAll();
        };
    }

    public boolean leavesAQuorum() {
        return this != KILL_ALL && this != ISOLATE_ALL;
    }
}
