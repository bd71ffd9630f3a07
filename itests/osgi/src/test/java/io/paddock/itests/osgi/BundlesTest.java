package io.paddock.itests.osgi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.ops4j.pax.exam.CoreOptions.frameworkProperty;
import static org.ops4j.pax.exam.CoreOptions.frameworkStartLevel;
import static org.ops4j.pax.exam.CoreOptions.options;

import io.paddock.harness.Await;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import javax.inject.Inject;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.Watcher.Event.KeeperState;
import org.apache.zookeeper.ZooDefs.Ids;
import org.apache.zookeeper.ZooKeeper;
import org.junit.After;
import org.junit.Before;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.ops4j.pax.exam.Configuration;
import org.ops4j.pax.exam.Option;
import org.ops4j.pax.exam.junit.PaxExam;
import org.ops4j.pax.exam.spi.reactors.ExamReactorStrategy;
import org.ops4j.pax.exam.spi.reactors.PerClass;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;

/** The tests run inside the framework. ZooKeeper's client comes from the class path, through the system bundle. */
@RunWith(PaxExam.class)
@ExamReactorStrategy(PerClass.class)
public class BundlesTest {
    private static final byte[] DATA = {1, 2, 3};

    @Inject
    BundleContext context;

    private final List<KeeperState> states = new CopyOnWriteArrayList<>();
    private final List<String> events = new CopyOnWriteArrayList<>();
    private ZooKeeper client;

    @Configuration
    public Option[] framework() throws Exception {
        String port;
        try (var probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = Integer.toString(probe.getLocalPort());
        }
        Path folder = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "server");
        Files.write(
                folder.resolve("paddock.cfg"),
                List.of("dataDir=" + folder.resolve("data"), "clientPortAddress=127.0.0.1", "clientPort=" + port));
        return options(
                ShippedBundles.server(folder),
                frameworkStartLevel(100),
                frameworkProperty("test.port").value(port));
    }

    @Before
    public void connect() throws IOException {
        client = new ZooKeeper("127.0.0.1:" + context.getProperty("test.port"), 30_000, event -> {
            if (event.getPath() == null) {
                states.add(event.getState());
            } else {
                events.add(event.getPath());
            }
        });
        Await.until("a session", () -> !states.isEmpty());
    }

    @After
    public void disconnect() throws InterruptedException {
        client.close();
    }

    @Test
    public void everyBundleIsActive() {
        for (Bundle bundle : context.getBundles()) {
            if (bundle.getSymbolicName().startsWith("io.paddock.")) {
                assertEquals(bundle.getSymbolicName(), Bundle.ACTIVE, bundle.getState());
            }
        }
    }

    @Test
    public void aNodeIsDeniedWhileItsSchemeIsAway() throws Exception {
        client.addAuthInfo("digest", "ada:secret".getBytes(UTF_8));
        client.create("/guarded", DATA, Ids.CREATOR_ALL_ACL, CreateMode.EPHEMERAL);

        bundle("auth.digest").stop();
        assertThrows(KeeperException.NoAuthException.class, () -> client.getData("/guarded", false, null));

        bundle("auth.digest").start();
        assertArrayEquals(DATA, client.getData("/guarded", false, null));
    }

    @Test
    public void theQuorumAndStorageBundlesRestartUnderAnOpenConnection() throws Exception {
        client.create("/held", DATA, Ids.OPEN_ACL_UNSAFE, CreateMode.EPHEMERAL);
        int version = 0;
        for (String name : List.of("quorum.zab", "storage.file")) {
            restart(name);
            assertEquals(
                    name, version + 1, client.setData("/held", DATA, version++).getVersion());
        }
        assertEquals(List.of(KeeperState.SyncConnected), states);
    }

    @Test
    public void aSessionAndItsWatchesOutliveTheTransportServerAndJournalBundles() throws Exception {
        for (String name : List.of("transport.netty", "server", "journal")) {
            String path = client.create("/" + name, DATA, Ids.OPEN_ACL_UNSAFE, CreateMode.EPHEMERAL);
            client.exists(path, true);

            restart(name);

            Await.until("a write after the reconnect", () -> client.setData(path, DATA, -1) != null);
            Await.until("the watch to fire", () -> events.contains(path));
        }
    }

    private void restart(String name) throws BundleException {
        bundle(name).stop();
        bundle(name).start();
    }

    private Bundle bundle(String name) {
        return Stream.of(context.getBundles())
                .filter(bundle -> bundle.getSymbolicName().equals("io.paddock." + name))
                .findFirst()
                .orElseThrow();
    }
}
