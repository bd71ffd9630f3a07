package io.paddock.launcher;

import static org.junit.jupiter.api.Assertions.assertTimeout;

import io.paddock.drill.Ports;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PeerNamesTest {
    private static final Duration LESS_THAN_THE_DEFAULT_CACHE = Duration.ofSeconds(20);

    private final Ports ports = new Ports();

    @Test
    void aPeersNameIsLookedUpAgainAndAgain(@TempDir Path folder) throws Exception {
        Path hosts = Files.writeString(folder.resolve("hosts"), "");
        var site = new Site(folder, ports.next());
        site.configure(line(1, "127.0.0.1"), line(2, "peer.test"), "leaderTimeout=200");
        Files.writeString(Files.createDirectories(folder.resolve("data")).resolve("myid"), "1");
        ProcessBuilder command = Launched.paddock("run", site.settings().toString());
        command.environment().merge("JVMFLAGS", " -Djdk.net.hosts.file=" + hosts, String::concat);

        try (var server = new Launched(command)) {
            server.await("Server 2", "the name does not resolve");
            Files.writeString(hosts, "127.0.0.1 peer.test\n");
            server.await("Server 2", "Connection refused");
            Files.writeString(hosts, "");

            assertTimeout(LESS_THAN_THE_DEFAULT_CACHE, () -> server.await("Server 2", "the name does not resolve"));
        }
    }

    private String line(int id, String host) {
        return "server." + id + "=" + host + ":" + ports.next() + ":" + ports.next();
    }
}
