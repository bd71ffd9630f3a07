package io.paddock.itests.plugins;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.harness.Cluster;
import io.paddock.harness.Server;
import io.paddock.itests.support.Launcher;
import io.paddock.itests.support.Programs;
import io.paddock.itests.support.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Does with the second example what docs/plugins.md says, starting from the archive. */
class EncryptedStorageTest {
    @RegisterExtension
    static final Servers SERVERS = new Servers();

    private static final String[] BOTH = {"snapshotStore", "transactionLog"};
    private static final String KEY_FILE = "encryption.keyFile";

    @TempDir
    static Path work;

    private static Plugin plugin;

    @BeforeAll
    static void build() throws Exception {
        // Its tests compile against the archive's contract suite. They run in itests/examples.
        Path jar = Examples.build(Examples.unpack(work), "encrypted-storage", "-DskipTests");
        plugin = new Plugin("encrypted-storage", Files.readAllBytes(jar));
    }

    private static String keyFile(int seed) throws IOException {
        byte[] key = new byte[32];
        new Random(seed).nextBytes(key);
        return Files.write(work.resolve(seed + ".key"), Base64.getEncoder().encode(key))
                .toString();
    }

    @Test
    void aLoadedServerMovesToItSurvivesAKillAndAWrongKeyAndMovesBack() throws Exception {
        Cluster cluster = SERVERS.start(StoredData.plan());
        Server server = cluster.server(1);
        var data = new StoredData(cluster);
        assertThat(filesInClear(server)).isNotEmpty();

        assertThat(DropIns.offer(server, plugin)).contains("is refused", KEY_FILE);
        StoredData.edit(server, keyFile(1), KEY_FILE);
        server.awaitLog("Installed the drop-in encrypted-storage.jar");
        data.move(server, "encrypted", BOTH);
        assertThat(StoredData.folders(server)).containsExactly("log-encrypted", "snapshots-encrypted");
        data.crash(server);

        server.kill().set(KEY_FILE, keyFile(2)).start();
        server.awaitExit();
        assertThat(server.log()).contains("was encrypted with another key");
        assertThat(filesInClear(server)).isEmpty();
        server.set(KEY_FILE, keyFile(1)).restart();
        data.assertWhole();

        data.move(server, "file", BOTH);
        assertThat(StoredData.folders(server)).containsExactly("log-file", "snapshots-file");
        new DropIns().withdraw(server, plugin);
        server.restart();
        data.assertWhole();
    }

    @Test
    void checkReadsItWithTheServersOwnDropInsAndKey() throws Exception {
        Cluster cluster = SERVERS.own(StoredData.plan().create());
        Server server = cluster.server(1);
        encryptByDropIns(server, 1);
        new StoredData(cluster.startAll()).crash(server);
        assertThat(StoredData.folders(server)).containsExactly("log-encrypted", "snapshots-encrypted");
        StoredData.checkpoint(server);
        server.kill();
        assertThat(succeed("check", server.configFile())).contains("from the snapshot of");
    }

    @Test
    @Tag("long")
    void aBackupOfItsFilesIsRestoredUnderAnotherKey() throws Exception {
        Cluster cluster = SERVERS.own(StoredData.plan().create());
        Server server = cluster.server(1);
        encryptByDropIns(server, 1);
        var data = new StoredData(cluster.startAll());
        data.crash(server);
        assertThat(succeed("check", server.configFile())).contains("which a server is using", "are sound");
        server.kill();
        Path backup = work.resolve("encrypted.backup");
        succeed("backup", backup, server.configFile());

        encryptByDropIns(server, 2);
        Programs.Result wrongKey = paddock("check", server.configFile());
        assertThat(wrongKey.status()).isNotZero();
        assertThat(wrongKey.output()).contains("was encrypted with another key");

        encryptByDropIns(server.wipe(), 2);
        succeed("restore", backup, server.configFile());
        assertThat(filesInClear(server)).isEmpty();
        assertThat(succeed("check", server.configFile())).contains("snapshotStore=encrypted", "are sound");
        cluster.startAll();
        data.assertWhole();
        data.crash(server);
        assertThat(StoredData.folders(server)).containsExactly("log-encrypted", "snapshots-encrypted");
    }

    @Test
    @Tag("long")
    void membersWithThreeKindsOfStoreLeadAndRefillEachOther() throws Exception {
        Cluster cluster = SERVERS.own(StoredData.plan().voters(3).create());
        cluster.server(2).set("snapshotStore", "lmdb");
        encrypt(cluster.server(3));
        var data = new StoredData(cluster.startAll());
        for (Server server : cluster.servers()) {
            data.crash(cluster.leader());
            server.wipe();
            DropIns.place(cluster.server(3), plugin);
            cluster.startAll();
            data.assertWhole();
        }
        data.crash(cluster.leader());
        cluster.servers().forEach(Server::kill);
        cluster.startAll();
        data.assertWhole();
        assertThat(StoredData.folders(cluster.server(1))).containsExactly("log-file", "snapshots-file");
        assertThat(StoredData.folders(cluster.server(2))).containsExactly("log-file", "snapshots-lmdb");
        assertThat(StoredData.folders(cluster.server(3))).containsExactly("log-encrypted", "snapshots-encrypted");
        assertThat(cluster.servers())
                .allSatisfy(server -> assertThat(server.log()).doesNotContain("ERROR"));
    }

    private static void encrypt(Server server) throws IOException {
        DropIns.place(server, plugin);
        Stream.of(BOTH).forEach(setting -> server.set(setting, "encrypted"));
        server.set(KEY_FILE, keyFile(1));
    }

    private static void encryptByDropIns(Server server, int keySeed) throws IOException {
        DropIns.place(server, plugin);
        Files.write(
                DropIns.folder(server).resolve("encryption.cfg"),
                List.of(KEY_FILE + "=" + keyFile(keySeed), "snapshotStore=encrypted", "transactionLog=encrypted"));
    }

    private static Programs.Result paddock(Object... arguments) throws IOException {
        return Programs.run(
                Launcher.command(Stream.of(arguments).map(Object::toString).toArray(String[]::new)));
    }

    private static String succeed(Object... arguments) throws IOException {
        Programs.Result result = paddock(arguments);
        assertThat(result.status()).as(result.output()).isZero();
        return result.output();
    }

    private static List<Path> filesInClear(Server server) throws IOException {
        List<Path> found = new ArrayList<>();
        try (Stream<Path> files = Files.walk(server.dataDir())) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                if (Files.readString(file, ISO_8859_1).contains(StoredData.TEXT)) {
                    found.add(file);
                }
            }
        }
        return found;
    }
}
