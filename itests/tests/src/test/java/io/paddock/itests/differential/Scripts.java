package io.paddock.itests.differential;

import io.paddock.itests.differential.Step.Greeting;
import io.paddock.itests.support.Opcode;
import io.paddock.itests.support.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.apache.zookeeper.CreateMode;

/** What the clients do. A script does not depend on any answer, so two servers can be given the same one. */
final class Scripts {
    static final int CLIENTS = 4;

    private static final int STEPS = 200;
    private static final List<Greeting> GREETINGS = List.of(Greeting.values());

    private Scripts() {}

    /** Stays under a root of its own, so that one server can play many seeds. */
    static List<Step> random(long seed) {
        var random = new Random(new SplittableRandom(seed).nextLong());
        String root = "/seed" + seed;
        var requests = new RandomRequests(random, root + "/top");
        var steps = new ArrayList<Step>();
        steps.add(send(0, Request.create(root, CreateMode.PERSISTENT)));
        while (steps.size() < STEPS) {
            int client = random.nextInt(CLIENTS);
            int kind = random.nextInt(100);
            if (steps.size() % 40 == 1) {
                steps.add(send(client, Request.create(root + "/top", CreateMode.PERSISTENT)));
            } else if (kind < 50) {
                steps.add(send(client, requests.next()));
            } else if (kind < 80) {
                steps.add(pipeline(client, requests, random.nextInt(2, 16)));
            } else if (kind < 90) {
                steps.add(send(client, requests.auth()));
            } else if (kind < 93) {
                steps.add(send(client, requests.fatal()));
            } else if (kind < 96) {
                steps.add(new Step.Drop(client));
                steps.add(pipeline((client + 1) % CLIENTS, requests, 10));
                steps.add(send(client, requests.setWatches()));
            } else {
                Greeting greeting = GREETINGS.get(random.nextInt(GREETINGS.size()));
                if (Differences.disturbsTheOwnerInZooKeeper(greeting)) {
                    steps.add(send(client, Opcode.PING.with()));
                    steps.add(new Step.Drop(client));
                }
                steps.add(new Step.Greet(client, greeting, random.nextInt(-100_000, 1_000_000), random.nextBoolean()));
            }
        }
        return steps;
    }

    /** The root and the reserved nodes, which only a fresh server shows as they were made. */
    static List<Step> reservedNodes() {
        List<String> paths = List.of("/", "", "/zookeeper", "/zookeeper/quota", "/zookeeper/config");
        var steps = new ArrayList<Step>();
        Consumer<String> read = path -> steps.add(send(
                1,
                Opcode.EXISTS.with(path, true),
                Opcode.GET_DATA.with(path, true),
                Opcode.GET_CHILDREN2.with(path, true),
                Opcode.GET_ACL.with(path),
                Opcode.GET_ALL_CHILDREN_NUMBER.with(Differences.countable(path)),
                Opcode.SYNC.with(path)));
        steps.add(send(2, Opcode.ADD_WATCH.with("/", 1)));
        paths.forEach(read);
        for (String path : paths) {
            steps.add(send(
                    0,
                    Request.create(path, CreateMode.PERSISTENT),
                    Opcode.DELETE.with(path, -1),
                    Opcode.SET_DATA.with(path, new byte[3], -1),
                    Request.create(path + "/", CreateMode.EPHEMERAL_SEQUENTIAL),
                    Request.batch(Opcode.MULTI, List.of(Opcode.CHECK.with(path, -1))),
                    Opcode.SET_ACL.with(path, Request.OPEN, -1)));
        }
        steps.add(send(0, Request.create("/", CreateMode.PERSISTENT_SEQUENTIAL)));
        paths.forEach(read);
        steps.add(send(3, Opcode.SET_WATCHES.with(0L, null, List.of(), List.of())));
        steps.add(send(3, Opcode.SASL.with((Object) new byte[0])));
        return steps;
    }

    private static Step pipeline(int client, RandomRequests requests, int most) {
        var pipeline = new ArrayList<Request>();
        Request last;
        do {
            last = requests.next();
            pipeline.add(last);
        } while (pipeline.size() < most && !Differences.mustEndAPipeline(last));
        return new Step.Send(client, pipeline);
    }

    private static Step send(int client, Request... requests) {
        return new Step.Send(client, List.of(requests));
    }
}
