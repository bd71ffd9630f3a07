package io.paddock.itests.plugins;

import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.harness.Await;
import io.paddock.harness.Server;
import io.paddock.itests.support.Client;
import io.paddock.itests.support.Programs;
import io.paddock.itests.support.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import org.apache.zookeeper.Watcher.Event.KeeperState;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Does what docs/plugins.md tells an author to do, starting from the archive. */
class ExampleTest {
    @RegisterExtension
    static final Servers SERVERS = new Servers();

    private static final String VERSION = Examples.VERSION;
    private static final String SECRET = "the first secret, which is long enough";

    @TempDir
    static Path work;

    private static Path home;
    private static Path jar;
    private Server server;

    @BeforeAll
    static void build() throws Exception {
        home = Examples.unpack(work);
        jar = Examples.build(home, "signed-tokens");
    }

    @Test
    void theArchiveHasAllThatAnAuthorNeeds() throws Exception {
        assertThat(work.resolve("local/io/paddock/paddock-api/" + VERSION + "/_remote.repositories"))
                .content()
                .contains(".jar>paddock=");
        for (String artifact : List.of("paddock-api", "paddock-storage-contract")) {
            for (String ending : List.of(".pom", ".jar", "-sources.jar")) {
                assertThat(home.resolve(
                                Path.of("repository/io/paddock", artifact, VERSION, artifact + "-" + VERSION + ending)))
                        .isNotEmptyFile();
            }
        }
        try (var bundle = new JarFile(jar.toFile())) {
            assertThat(bundle.getManifest()
                            .getMainAttributes()
                            .getValue("Import-Package")
                            .split(",(?=[a-z])"))
                    .allMatch(name -> name.startsWith("io.paddock.api") || name.startsWith("javax."));
        }
    }

    @Test
    void tokensGuardNodesUntilTheyExpireOrTheSecretChanges() throws Exception {
        server = SERVERS.start(Servers.steady()).server(1);
        var plugin = new Plugin("signed-tokens", Files.readAllBytes(jar));
        assertThat(DropIns.offer(server, plugin)).contains("is refused", "tokens.secret");
        setSecret(SECRET, "Installed the drop-in signed-tokens.jar");

        try (Client ada = Client.on(server).as("token", mint(3600, "ada", "ops"));
                Client bob = Client.on(server).as("token", mint(3600, "bob", "dev"));
                Client forger =
                        Client.on(server).as("token", mint(3600, "eve", "dev").replace(":dev:", ":ops:"))) {
            String ops = ada.createGuarded("/ops-", "token", "group:ops");
            String bobs = bob.createGuarded("/bob-", "auth", "");
            assertThat(List.of(ada.mayRead(ops), ada.mayWrite(ops), bob.mayRead(bobs)))
                    .containsOnly(true);
            assertThat(List.of(bob.mayRead(ops), bob.mayWrite(ops), ada.mayRead(bobs)))
                    .containsOnly(false);
            Await.until("the forger's refusal", () -> forger.states().contains(KeeperState.AuthFailed));

            // A slow machine may outlast a token, and then gets another.
            Await.until(
                    "a short token to work",
                    () -> bob.as("token", mint(2, "bob", "ops")).mayRead(ops));
            Await.until("the short token to expire", () -> !bob.mayRead(ops));
            assertThat(bob.mayWrite(ops)).isFalse();
            assertThat(bob.states()).containsExactly(KeeperState.SyncConnected);

            server.restart();
            Await.until("a reconnect with the expired token among the others", () -> bob.mayRead(bobs));
            assertThat(bob.mayRead(ops)).isFalse();

            setSecret("too short", "at least 32 characters");
            assertThat(bob.mayRead(bobs)).isTrue();
            setSecret("the second secret, which is long enough", "Updated the drop-in tokens.cfg");
            Await.until("the tokens' revocation", () -> !bob.mayRead(bobs));
        }
        assertThat(server.log()).doesNotContain(SECRET, "too short");
    }

    private void setSecret(String secret, String answer) throws IOException {
        int before = server.log().length();
        Files.writeString(DropIns.folder(server).resolve("tokens.cfg"), "tokens.secret=" + secret + "\n");
        Await.until(answer, () -> server.log().substring(before).contains(answer));
    }

    private static String mint(int seconds, String user, String group) throws Exception {
        return Programs.run(
                        work,
                        Map.of("TOKENS_SECRET", SECRET),
                        Programs.JDK.resolve("bin/java"),
                        "-jar",
                        jar,
                        seconds,
                        user,
                        group)
                .strip();
    }
}
