package io.paddock.benchmark;

import static io.paddock.benchmark.Row.number;

import io.paddock.benchmark.wire.WrongReplyException;
import io.paddock.harness.Repository;
import io.paddock.harness.Server;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Whole runs of {@code paddock shell}, and of ZooKeeper's CLI on ZooKeeper, from the process's start to its exit. */
final class Shells {
    private final Run run;

    Shells(Run run) {
        this.run = run;
    }

    void measure() throws IOException {
        String parent = run.newParent();
        run.driver().create(run.open(1).get(0), parent + "/only-child");
        run.reportMedian(Row.time("The shell: one ls"), () -> millis(List.of("ls", parent), "", List.of("only-child")));
        for (int nodes : List.of(1_000, 10_000)) {
            String top = run.newParent();
            List<String> paths =
                    IntStream.range(0, nodes).mapToObj(i -> top + "/node-" + i).toList();
            String script =
                    paths.stream().map(path -> "create " + path + " data\n").collect(Collectors.joining());
            run.figures()
                    .add(
                            Row.time("The shell: a script of " + number(nodes) + " creates"),
                            millis(List.of(), script, paths));
            run.figures()
                    .add(
                            Row.time("The shell: ls -R of " + number(nodes) + " nodes"),
                            millis(List.of("ls", "-R", top), "", paths));
            run.driver().endSessions();
        }
    }

    /** The output must hold each of {@code words}. */
    private double millis(List<String> arguments, String script, List<String> words) throws IOException {
        List<String> command =
                Stream.concat(program().stream(), arguments.stream()).toList();
        var output = new StringBuilder();
        double millis = Stopwatch.millis(() -> output.append(Programs.run(command, script)));
        if (!new HashSet<>(List.of(output.toString().split("[\\s\\[\\]]+", -1))).containsAll(words)) {
            throw new WrongReplyException("Names are missing from the output of " + arguments + ":\n" + output);
        }
        return millis;
    }

    private List<String> program() {
        Server server = run.site().servers.get(0);
        return run.site().contender == Contender.PADDOCK
                ? List.of(
                        Repository.DISTRIBUTION.resolve("bin/paddock").toString(),
                        "shell",
                        "--config",
                        server.configFile().toString())
                : List.of(
                        System.getProperty("java.home") + "/bin/java",
                        "-cp",
                        System.getProperty("java.class.path"),
                        "org.apache.zookeeper.ZooKeeperMain",
                        "-server",
                        server.connectString());
    }
}
