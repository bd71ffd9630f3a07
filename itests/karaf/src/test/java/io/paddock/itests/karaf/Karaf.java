package io.paddock.itests.karaf;

import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.drill.Child;
import io.paddock.harness.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;

/** A stock Karaf that knows Paddock's features file. It downloads nothing, and opens no port of its own but that of SSH. */
final class Karaf implements AutoCloseable {
    private final Path home;
    private Child process;

    Karaf(Path home) throws IOException, InterruptedException {
        this.home = home;
        var unpack =
                new ProcessBuilder("tar", "-xzf", "target/karaf.tar.gz", "--strip-components=1", "-C", home.toString());
        assertThat(unpack.inheritIO().start().waitFor()).isZero();
        edit(
                "org.ops4j.pax.url.mvn.cfg",
                Map.of(
                        "org.ops4j.pax.url.mvn.offline",
                        "true",
                        "org.ops4j.pax.url.mvn.localRepository",
                        home.resolve("local").toString(),
                        "org.ops4j.pax.url.mvn.repositories",
                        "file:${karaf.home}/system@id=system",
                        "org.ops4j.pax.url.mvn.defaultRepositories",
                        "file:${karaf.home}/system@id=system,"
                                + Repository.DISTRIBUTION.resolve("repository").toUri() + "@id=paddock"));
        Properties features = read("org.apache.karaf.features.cfg");
        edit(
                "org.apache.karaf.features.cfg",
                Map.of(
                        "featuresRepositories",
                                features.getProperty("featuresRepositories") + ","
                                        + Repository.DISTRIBUTION
                                                .resolve("features.xml")
                                                .toUri(),
                        "featuresBoot",
                                features.getProperty("featuresBoot").replaceAll("\\bmanagement/[\\d.]+,\\s*", "")
                                        + ",paddock",
                        "autoRefresh", "false"));
        assertThat(read("org.apache.karaf.features.cfg").getProperty("featuresBoot"))
                .doesNotContain("management");
        edit("custom.properties", Map.of("karaf.shutdown.port", "-1"));
    }

    void edit(String file, Map<String, String> changes) throws IOException {
        Properties properties = read(file);
        properties.putAll(changes);
        try (var out = Files.newOutputStream(home.resolve("etc").resolve(file))) {
            properties.store(out, null);
        }
    }

    private Properties read(String file) throws IOException {
        var properties = new Properties();
        Path path = home.resolve("etc").resolve(file);
        if (Files.exists(path)) {
            try (var in = Files.newInputStream(path)) {
                properties.load(in);
            }
        }
        return properties;
    }

    void start() throws IOException {
        var command = new ProcessBuilder(home.resolve("bin/karaf").toString(), "server")
                .redirectErrorStream(true)
                .redirectOutput(home.resolve("console.log").toFile());
        command.environment().putAll(Map.of("JAVA_HOME", System.getProperty("java.home"), "KARAF_EXEC", "exec"));
        process = new Child(command);
    }

    String log() throws IOException {
        return Files.readString(home.resolve("data/log/karaf.log"));
    }

    @Override
    public void close() {
        if (process != null) {
            process.kill();
        }
    }
}
