package io.paddock.benchmark;

import java.util.List;
import picocli.CommandLine.Command;

/** The same comparison with other defaults: many more inputs, each for less time. */
@Command(name = "wide", description = "Measures Paddock beside ZooKeeper on unusual inputs, machines and clients.")
final class WideBenchmark extends Comparison {
    WideBenchmark() {
        workloads = Workload.in(Workload.Suite.WIDE);
        contenders = List.of(Contender.PADDOCK, Contender.TUNED, Contender.NETTY);
        sizes = List.of(1);
        seconds = 1;
        warmUpSeconds = 5;
    }
}
