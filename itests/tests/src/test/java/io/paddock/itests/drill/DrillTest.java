package io.paddock.itests.drill;

import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.harness.Await;
import io.paddock.harness.Cluster;
import io.paddock.harness.Fault;
import io.paddock.harness.Server;
import io.paddock.itests.support.Opcode;
import io.paddock.itests.support.Request;
import io.paddock.itests.support.Servers;
import io.paddock.itests.support.Worker;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Real clients work on three servers through faults. The tests tagged {@code long} run with {@code -Pdrill}. */
class DrillTest {
    private static final String REGISTER = "/register";

    @RegisterExtension
    static final Servers SERVERS = new Servers();

    private final Collection<Operation> history = new ConcurrentLinkedQueue<>();
    private final List<Worker> registerWorkers = new ArrayList<>();
    private final List<Worker> lockWorkers = new ArrayList<>();
    private Cluster cluster;

    @BeforeEach
    void startTheLoad() throws IOException {
        cluster = SERVERS.start(Servers.plan().voters(3).partitionable().set("snapCount", "5000"));
        SERVERS.dial(cluster.leader())
                .withSession()
                .call(Opcode.CREATE.with(REGISTER, RegisterWorker.encode(0), Request.OPEN, 0));
        Set<LockWorker> holders = Collections.synchronizedSet(new HashSet<>());
        for (Server server : cluster.servers()) {
            // Clients that cannot leave their server make sure that every fault strikes some.
            lockWorkers.add(new LockWorker(server.connectString(), holders));
            registerWorkers.add(new RegisterWorker(server.connectString(), REGISTER, history));
            registerWorkers.add(new RegisterWorker(cluster.connectString(), REGISTER, history));
        }
        workers().forEach(worker -> SERVERS.own(worker).start());
        workers().forEach(Worker::awaitProgress);
    }

    @Test
    void promisesHoldWhenTheLeaderIsKilledFrozenAndCutOff() {
        for (Fault fault : List.of(Fault.KILL_LEADER, Fault.FREEZE_LEADER, Fault.ISOLATE_LEADER)) {
            endure(fault, Duration.ZERO);
        }
        verify();
    }

    @Test
    @Tag("long")
    void promisesHoldWhenTheNetworkIsCutFor30Seconds() {
        for (Fault fault : List.of(Fault.ISOLATE_LEADER, Fault.ISOLATE_ALL)) {
            endure(fault, Duration.ofSeconds(30));
        }
        verify();
    }

    /** {@code -Drounds=N} says how often each fault strikes. Some last longer than a session. */
    @Test
    @Tag("long")
    void promisesHoldThroughEveryFaultInRandomOrder() {
        var random = new Random();
        var faults = new ArrayList<>(List.of(Fault.values()));
        for (int round = Integer.getInteger("rounds", 3); round > 0; round--) {
            Collections.shuffle(faults, random);
            faults.forEach(fault -> endure(fault, Duration.ofMillis(random.nextInt(10_000))));
        }
        verify();
    }

    private void endure(Fault fault, Duration atLeast) {
        System.out.println(Instant.now() + " " + fault + " for at least " + atLeast.toMillis() + " ms");
        Runnable repair = fault.strike(cluster);
        Await.pause(atLeast);
        if (fault.leavesAQuorum()) {
            long before = successes(registerWorkers);
            Await.until("service during " + fault, () -> successes(registerWorkers) > before + 100);
        }
        repair.run();
        workers().forEach(Worker::awaitProgress);
    }

    private void verify() {
        workers().forEach(Worker::stop);
        workers().forEach(Worker::close);
        System.out.println("Checking "
                + history.stream().collect(Collectors.groupingBy(Operation::kind, TreeMap::new, Collectors.counting()))
                + "; the lock was held " + successes(lockWorkers) + " times");
        assertThat(Linearizability.violation(history))
                .as("an operation that no order explains")
                .isEmpty();
    }

    private Stream<Worker> workers() {
        return Stream.concat(registerWorkers.stream(), lockWorkers.stream());
    }

    private static long successes(List<Worker> workers) {
        return workers.stream().mapToLong(Worker::successes).sum();
    }
}
