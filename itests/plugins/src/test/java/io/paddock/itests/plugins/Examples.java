package io.paddock.itests.plugins;

import io.paddock.harness.Repository;
import io.paddock.itests.support.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Builds the examples from the archive, as an author would. */
final class Examples {
    static final String VERSION = System.getProperty("paddock.version");

    private Examples() {}

    /** Unpacks the archive into {@code work}, and returns the distribution's folder. */
    static Path unpack(Path work) throws Exception {
        Path archive = Repository.ROOT.resolve("distribution/target/paddock-" + VERSION + ".tar.gz");
        Programs.run(work, Map.of(), "tar", "xzf", archive);
        return work.resolve("paddock-" + VERSION);
    }

    /** Builds a copy of the example beside {@code home}, and returns its jar. */
    static Path build(Path home, String example, String... options) throws Exception {
        Path work = home.getParent();
        Programs.run(work, Map.of(), "cp", "-r", home.resolve("examples").resolve(example), "mine");
        // A new local repository, which takes other people's artifacts from this build's own and needs no network.
        Path settings = Files.writeString(work.resolve("settings.xml"), """
                <settings>
                  <localRepository>%s</localRepository>
                  <mirrors><mirror><id>others</id><mirrorOf>*,!paddock</mirrorOf><url>%s</url></mirror></mirrors>
                </settings>
                """.formatted(
                        work.resolve("local"),
                        Path.of(System.getProperty("localRepository")).toUri()));
        List<Object> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("maven.home"), "bin/mvn"), "--batch-mode", "--quiet"));
        command.addAll(
                List.of("--settings", settings, "--global-settings", settings, "-Dpaddock.home=" + home, "package"));
        command.addAll(List.of(options));
        Programs.run(
                work.resolve("mine"),
                Map.of("JAVA_HOME", Programs.JDK.toString(), "MAVEN_OPTS", "-XX:TieredStopAtLevel=1"),
                command.toArray());
        return work.resolve("mine/target/" + example + ".jar");
    }
}
