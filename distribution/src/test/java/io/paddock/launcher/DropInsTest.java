package io.paddock.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DropInsTest {
    @TempDir
    Path folder;

    @Test
    void eachKindOfFileIsInstalledUpdatedAndRemoved() throws Exception {
        var site = Site.in(folder);
        try (var server = site.launch()) {
            server.started().await("Drop-ins go in " + site.deploy());
            site.drop("greeter.jar", Fixtures.greeter("greeter", 1));
            server.await("greeter 1.0.0 says hello");
            site.drop("mine.cfg", "greeting=ahoy");
            server.await("greeter 1.0.0 says ahoy");
            site.drop("greeter.jar", Fixtures.greeter("greeter", 2));
            server.await("greeter 2.0.0 says ahoy");
            site.drop("mine.cfg", "greeting=hej\ngreeter.size=0");
            server.await("mine.cfg is refused", "greeter.size=0: must be at least 1");
            site.undrop("mine.cfg");
            server.await("greeter 2.0.0 says hello");
            site.undrop("greeter.jar");
            server.await("greeter 2.0.0 leaves");

            for (int version = 1; version <= 2; version++) {
                site.drop(
                        "x.xml",
                        "<features><feature name='x' version='%d'>%s</feature></features>"
                                .formatted(version, site.bundle(version + ".jar", Fixtures.greeter("x", version))));
                server.await("x " + version + ".0.0 says");
            }
            site.undrop("x.xml");
            server.await("x 2.0.0 leaves");
            assertThat(server.output()).doesNotContain("says hej");
        }
    }

    @Test
    void aUselessFileGetsOneMessageAndHarmsNothing() throws Exception {
        byte[] good = Fixtures.greeter("greeter", 2);
        var site = Site.in(folder).withProbe().drop("greeter.jar", Fixtures.greeter("greeter", 1));
        try (var server = site.launch()) {
            String before = server.started().ask("bundles");
            site.drop("greeter.jar", Arrays.copyOf(good, good.length / 2));
            server.await("greeter.jar is refused", "not a complete jar");
            site.drop("plain.jar", jarThatIsNoBundle());
            server.await("plain.jar is refused", "not an OSGi bundle");
            site.drop("reader.jar", Fixtures.plain("reader"));
            server.await("reader.jar is refused", "no bundle exports the package io.paddock.fixtures.library");
            site.drop("twin.jar", good);
            server.await("twin.jar is refused", "greeter.jar", "are both the bundle greeter");
            site.drop("rival.jar", Fixtures.greeter("rival", 1, "Scheme", "greeter"));
            server.await("rival.jar is refused", "rival claims the ACL scheme greeter, which belongs to greeter");
            site.drop("config.jar", Fixtures.greeter("io.paddock.config", 1));
            server.await("config.jar is refused", "part of the platform");
            site.drop("broken.xml", "<features>");
            server.await("broken.xml is refused", "line 1");
            assertThat(server.ask("bundles")).isEqualTo(before);
            assertThat(server.lines("is refused")).hasSize(7);
            assertThat(server.output()).doesNotContain("greeter 1.0.0 leaves");

            site.drop("library.jar", Fixtures.library(1));
            server.await("reader has library 1.0.0");
            site.undrop("greeter.jar");
            server.await("greeter 2.0.0 says");
        }
    }

    @Test
    void aBuiltInIsReplacedBroughtBackAndKeptWhenItsReplacementFails() throws Exception {
        var site = Site.in(folder).withProbe();
        try (var server = site.launch()) {
            String before = server.started().ask("bundles");
            site.drop("ip.jar", Fixtures.greeter("io.paddock.auth.ip", 7, "Scheme", "ip"));
            server.await("Installed the drop-in ip.jar");
            assertThat(server.ask("bundles"))
                    .containsOnlyOnce("io.paddock.auth.ip")
                    .contains("io.paddock.auth.ip/7.0.0 active");
            site.undrop("ip.jar");
            server.await("Removed the drop-in ip.jar");
            assertThat(server.ask("bundles")).isEqualTo(before);

            for (String fault : List.of("throw", "halt")) {
                site.drop("ip.jar", Fixtures.greeter("io.paddock.auth.ip", 8, "Fault", fault));
                server.await("ip.jar is refused", "failed to start");
                assertThat(server.ask("bundles")).isEqualTo(before);
            }
        }
    }

    @Test
    void aLibraryIsSwappedUnderItsUsersOrNotAtAll() throws Exception {
        var site =
                Site.in(folder).drop("library.jar", Fixtures.library(1)).drop("reader.jar", Fixtures.plain("reader"));
        try (var server = site.launch()) {
            server.started().await("reader has library 1.0.0");
            site.drop("library.jar", Fixtures.library(2));
            server.await("reader has library 2.0.0");
            site.drop("library.jar", Fixtures.library(13));
            server.await("library.jar is refused", "unlucky library");
            server.await("reader has library 2.0.0");
            site.undrop("library.jar");
            server.await("Removing the drop-in library.jar is refused", "reader needs library");
            site.undrop("reader.jar");
            server.await("Removed the drop-in library.jar");
        }
    }

    @Test
    void aRestartKeepsTheLastGoodVersionsAndSurvivesTheBadOnes() throws Exception {
        var site = Site.in(folder)
                .drop("greeter.jar", Fixtures.greeter("greeter", 1))
                .drop("mine.cfg", "greeting=ahoy");
        try (var server = site.launch()) {
            server.started();
        }
        site.drop("greeter.jar", "half")
                .drop("mine.cfg", "greeter.size=0")
                .drop("throwing.jar", Fixtures.greeter("throwing", 1, "Fault", "throw"))
                .drop("new.jar", Fixtures.greeter("new", 1));
        try (var server = site.withProbe().launch()) {
            assertThat(server.started().ask("bundles"))
                    .contains("greeter/1.0.0 active", "new/1.0.0 active")
                    .doesNotContain("throwing");
            assertThat(server.ask("get greeting")).isEqualTo("ahoy");
            assertThat(server.lines("is refused")).hasSize(3);
        }
    }

    @Test
    void aDropInThatFailsOnlyOnceTheServerIsReadyIsWithdrawn() throws Exception {
        var site = Site.in(folder)
                .withProbe()
                .drop("library.jar", Fixtures.library(13))
                .drop("reader.jar", Fixtures.plain("reader"));
        try (var server = site.launch()) {
            server.await("reader.jar is refused", "unlucky library");
            assertThat(server.started().ask("bundles")).doesNotContain("reader");
        }
    }

    @Test
    void theProviderThatHoldsTheDataCanBeUpdatedButNotLostOrRivalled() throws Exception {
        var site = Site.in(folder, "snapshotStore=mine").drop("store.jar", Fixtures.store("store", 1, "mine"));
        try (var server = site.launch()) {
            server.started();
            site.drop("rival.jar", Fixtures.store("rival", 1, "file"));
            server.await("rival claims the snapshot store name file, which belongs to io.paddock.storage.file");
            site.drop("store.jar", Fixtures.store("store", 2, "mine"));
            server.await("Updated the drop-in store.jar");
            site.drop("store.jar", Fixtures.store("store", 3, "other"));
            server.await("store.jar is refused", "No bundle would provide snapshotStore=mine");
            site.undrop("store.jar");
            server.await("Removing the drop-in store.jar is refused", "snapshotStore=mine. Change that setting first");
        }
    }

    @Test
    void aQuorumThatIsMissingOrCannotStartIsRolledBackAndTheServerServesAgain() throws Exception {
        var site = Site.in(folder);
        try (var server = site.launch()) {
            server.started();
            site.drop("quorum.jar", Fixtures.greeter("io.paddock.quorum.zab", 1));
            server.await("quorum.jar is refused", "No bundle would provide", "Replication");
            site.drop("quorum.jar", Fixtures.brokenQuorum());
            server.await("quorum.jar is refused", "nobody to vote with");
            site.awaitServing();
        }
    }

    @Test
    void aJarThatWasRefusedForItsSettingsComesOnceTheyAreRight() throws Exception {
        var site = Site.in(folder, "greeter.size=0");
        try (var server = site.launch()) {
            server.started();
            site.drop("greeter.jar", Fixtures.greeter("greeter", 1));
            server.await("greeter.jar is refused", "greeter.size=0");
            site.drop("size.cfg", "greeter.size=2");
            server.await("greeter 1.0.0 says");

            site.undrop("greeter.jar");
            site.undrop("size.cfg");
            server.await("Removed the drop-in size.cfg");
            site.drop("greeter.jar", Fixtures.greeter("greeter", 2));
            server.await("greeter.jar is refused", "greeter.size=0");
            site.configure("greeter.size=3");
            server.await("greeter 2.0.0 says");
        }
    }

    private static byte[] jarThatIsNoBundle() throws IOException {
        var bytes = new ByteArrayOutputStream();
        new JarOutputStream(bytes, new Manifest()).close();
        return bytes.toByteArray();
    }
}
