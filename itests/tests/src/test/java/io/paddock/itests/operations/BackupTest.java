package io.paddock.itests.operations;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.zookeeper.ZooDefs.Ids.CREATOR_ALL_ACL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.paddock.drill.Folders;
import io.paddock.harness.Await;
import io.paddock.itests.support.Client;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.Op;
import org.apache.zookeeper.Watcher.Event.KeeperState;
import org.apache.zookeeper.data.Stat;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class BackupTest {
    private static final String LOGIN = "ada:secret";

    @RegisterExtension
    final Sites sites = new Sites();

    private final String backup = sites.file("the backup").toString();

    @Test
    void aRestoredServerHasTheTreeAndTellsOldClientsThatTheirSessionsExpired() throws Exception {
        Site old = sites.standalone();
        Site restored = sites.at(old.port);
        old.paddock("start").succeeded();
        try (Client client = old.connect()) {
            client.as("digest", LOGIN);
            var stat = new Stat();
            byte[] large = new byte[900_000];
            new Random(1).nextBytes(large);
            client.zk().create("/private", large, CREATOR_ALL_ACL, CreateMode.PERSISTENT, stat);
            client.create("/queue");
            client.create("/queue/", CreateMode.EPHEMERAL_SEQUENTIAL);
            old.paddock("backup", backup).succeeded();
            client.create("/later");
            old.paddock("stop").succeeded();

            assertThat(restored.paddock("restore", backup).succeeded()).contains("1 ephemeral node");
            restored.paddock("start").succeeded();
            // Before any other client has written, and so moved the zxid on.
            client.awaitState(KeeperState.Expired);

            try (Client fresh = restored.connect()) {
                assertThat(fresh.zk().exists("/later", false)).isNull();
                assertThat(fresh.zk().getChildren("/queue", false)).isEmpty();
                assertThat(fresh.create("/queue/", CreateMode.PERSISTENT_SEQUENTIAL))
                        .isEqualTo("/queue/0000000001");
                assertThatThrownBy(() -> fresh.zk().getData("/private", false, null))
                        .isInstanceOf(KeeperException.NoAuthException.class);
                fresh.as("digest", LOGIN);
                assertThat(fresh.zk().getData("/private", false, null)).isEqualTo(large);
                assertThat(fresh.zk().exists("/private", false)).isEqualTo(stat);
            }
        }
    }

    @Test
    @Tag("long")
    void aRestoreReplacesNothingAndADamagedBackupLeavesNothing() throws Exception {
        Site site = sites.standalone();
        assertThat(site.paddock("backup", backup).failed(3)).contains("holds no data");
        site.paddock("start").succeeded();
        site.paddock("backup", backup).succeeded();
        assertThat(site.paddock("restore", backup).failed(3)).contains("in use by another server");
        site.paddock("stop").succeeded();
        assertThat(site.paddock("restore", backup).failed(3)).contains("There is data in");

        Site zooKeepers = sites.standalone();
        Files.writeString(
                Files.createDirectories(zooKeepers.folder.resolve("data/version-2"))
                        .resolve("snapshot.0"),
                "");
        assertThat(zooKeepers.paddock("restore", backup).failed(3)).contains("ZooKeeper's data");

        byte[] bytes = Files.readAllBytes(Path.of(backup));
        bytes[bytes.length - 30] ^= 1;
        String damaged = Files.write(sites.file("damaged"), bytes).toString();
        Site fresh = sites.standalone();
        assertThat(fresh.paddock("backup", "--verify", damaged).failed(1)).contains("is damaged after offset");
        assertThat(fresh.paddock("restore", damaged).failed(3)).contains("is damaged after offset");
        fresh.paddock("restore", backup).succeeded();
    }

    @Test
    @Tag("long")
    void theFilesOfAKilledServerGiveItsLastWriteThroughAPipe() throws Exception {
        Site killed = sites.standalone();
        killed.paddock("start").succeeded();
        try (Client client = killed.connect()) {
            client.create("/last");
            killed.kill();
        }

        Site restored = sites.standalone("snapshotStore=lmdb", "dataLogDir=log");
        restored.run(
                        "sh",
                        "-c",
                        "(cd \"$2\" && \"$1\" backup - zoo.cfg) | gzip | gunzip | \"$1\" restore - zoo.cfg",
                        "sh",
                        Site.script("paddock"),
                        killed.folder.toString())
                .succeeded();
        assertThat(restored.paddock("check", "--tree").succeeded()).contains("\n\"/last\" ", "snapshotStore=lmdb");
    }

    @ParameterizedTest
    @Tag("long")
    @ValueSource(strings = {"snapshotStore=file", "snapshotStore=lmdb", "features=-shell"})
    void besideABusyServerABackupIsOfOneMomentAndCheckRaisesNoAlarm(String setting) throws Exception {
        Site site = sites.standalone(setting, "snapCount=2000");
        site.paddock("start").succeeded();
        try (Client client = site.connect()) {
            client.create("/a");
            client.create("/z");
            var acknowledged = new AtomicInteger();
            var done = new AtomicBoolean();
            var writer = new FutureTask<Void>(() -> {
                while (!done.get()) {
                    client.zk()
                            .multi(List.of(Op.setData("/a", new byte[100], -1), Op.setData("/z", new byte[100], -1)));
                    acknowledged.incrementAndGet();
                }
                return null;
            });
            new Thread(writer).start();
            int before;
            try {
                for (int i = 0; i < 3; i++) {
                    assertThat(site.paddock("check").succeeded()).contains("which a server is using", "are sound");
                }
                before = acknowledged.get();
                site.paddock("backup", backup).succeeded();
            } finally {
                done.set(true);
                writer.get();
            }

            Site restored = sites.standalone();
            restored.paddock("restore", backup).succeeded();
            restored.paddock("start").succeeded();
            try (Client fresh = restored.connect()) {
                assertThat(fresh.zk().exists("/a", false).getVersion())
                        .isGreaterThanOrEqualTo(before)
                        .isEqualTo(fresh.zk().exists("/z", false).getVersion());
            }
        }
    }

    @ParameterizedTest(name = "restored on {0} of 3")
    @Tag("long")
    @ValueSource(ints = {1, 3})
    void aNewEnsembleBeginsWithTheBackup(int seeded) throws Exception {
        List<Integer> ports = List.of(sites.ports.next(), sites.ports.next(), sites.ports.next());
        List<Site> old = sites.ensemble(sites.memberLines(3), ports);
        old.forEach(site -> site.paddock("start").succeeded());
        List<String> newLines = sites.memberLines(3);
        List<Site> restored = sites.ensemble(newLines, ports);
        try (Client client = old.get(0).connect()) {
            client.create("/kept");
            old.get(1).paddock("backup", backup).succeeded();
            // A later epoch than the backup's.
            old.forEach(site -> site.paddock("restart").succeeded());
            Await.until("a later write", () -> client.create("/later-", CreateMode.PERSISTENT_SEQUENTIAL) != null);
            old.forEach(site -> site.paddock("stop").succeeded());

            restored.subList(0, seeded)
                    .forEach(site -> site.paddock("restore", backup).succeeded());
            restored.forEach(site -> site.paddock("start").succeeded());
            client.awaitState(KeeperState.Expired);
        }
        try (Client client = restored.get(2).connect()) {
            client.create("/new");
            assertThat(new String(client.zk().getConfig(false, null), UTF_8)).contains(newLines);
        }
        restored.forEach(site -> assertChildren(site, "kept", "new"));

        // An operator restores a lost member as well, where starting it empty would have done.
        restored.get(0).paddock("stop").succeeded();
        Folders.delete(restored.get(0).folder.resolve("data"));
        restored.get(0).paddock("restore", backup).succeeded();
        restored.get(0).paddock("start").succeeded();
        restored.forEach(site -> assertChildren(site, "kept", "new"));
    }

    private static void assertChildren(Site site, String... names) {
        try (Client client = site.connect()) {
            assertThat(client.existsAfterSync("/new")).isTrue();
            assertThat(Await.value("the children", () -> Optional.of(client.zk().getChildren("/", false))))
                    .filteredOn(name -> !name.equals("zookeeper"))
                    .containsExactlyInAnyOrder(names);
        }
    }
}
