package io.paddock.benchmark;

import static io.paddock.benchmark.Row.number;

import io.paddock.benchmark.wire.WrongReplyException;
import io.paddock.harness.Repository;
import io.paddock.harness.Server;
import io.paddock.itests.support.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Whole runs of {@code paddock shell}, and of ZooKeeper's CLI on ZooKeeper, from the process's start to its exit. */
final class Shells {
    private final Run run;
    private final Server server;

    Shells(Run run) {
        this.run = run;
        server = run.site().servers.get(0);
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
        Path input = Files.writeString(server.configFile().resolveSibling("script"), script);
        var command = new ProcessBuilder(
                        Stream.concat(program().stream(), arguments.stream()).toList())
                .redirectInput(input.toFile());
        command.environment().put("JAVA_HOME", Programs.JDK.toString());
        command.environment().remove("JVMFLAGS");
        long start = System.nanoTime();
        Programs.Result result = Programs.run(command);
        double millis = (System.nanoTime() - start) / 1e6;
        if (result.status() != 0
                || !new HashSet<>(List.of(result.output().split("[\\s\\[\\]]+", -1))).containsAll(words)) {
            throw new WrongReplyException(arguments + " failed, or left out names: " + result);
        }
        return millis;
    }

    private List<String> program() {

        return run.site().contender == Contender.PADDOCK
                ? List.of(
                        Repository.DISTRIBUTION.resolve("bin/paddock").toString(),
                        "shell",
                        "--config",
                        server.configFile().toString())
                : List.of(
                        Programs.JDK.resolve("bin/java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        "org.apache.zookeeper.ZooKeeperMain",
                        "-server",
                        server.connectString());
    }
}
