package io.paddock.itests.support;

import io.paddock.harness.Cluster;
import io.paddock.harness.Product;
import io.paddock.harness.Server;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Owns the clusters and clients of a test class; register it in a static field. What a test opens is closed
 * after that test, and what {@code @BeforeAll} opens after the last. A failure prints the servers' logs.
 */
public final class Servers implements BeforeEachCallback, AfterEachCallback, AfterAllCallback {
    /** {@code -Dproduct=ZOOKEEPER} shows how the real thing fares in the same test. */
    private static final Product UNDER_TEST = Product.valueOf(System.getProperty("product", "PADDOCK"));

    private final List<AutoCloseable> opened = new CopyOnWriteArrayList<>();
    private int openedBeforeTest;

    /** A plan for the server under test. */
    public static Cluster.Plan plan() {
        return plan(UNDER_TEST);
    }

    /** The flags suit processes that live for seconds and share a few cores. */
    public static Cluster.Plan plan(Product product) {
        return Cluster.of(product).jvmFlags("-XX:TieredStopAtLevel=1");
    }

    /** Servers that a busy machine cannot talk into an election. */
    public static Cluster.Plan steady() {
        return plan().set("leaderTimeout", "10000");
    }

    public static Cluster.Plan steadyEnsemble() {
        return steady().voters(3);
    }

    public Cluster start(Cluster.Plan plan) {
        return own(plan.create()).startAll();
    }

    /** A session of ZooKeeper's Java client on one server, connected. */
    public Client connect(Server server) {
        return own(Client.on(server));
    }

    public Client connect(String connectString, Duration sessionTimeout) {
        return own(Client.open(connectString, sessionTimeout, false)).awaitConnected();
    }

    /** A socket with no handshake yet. */
    public RawClient dial(Server server) throws IOException {
        return own(new RawClient(server.address()));
    }

    public <T extends AutoCloseable> T own(T resource) {
        opened.add(resource);
        return resource;
    }

    @Override
    public void beforeEach(ExtensionContext context) {
        openedBeforeTest = opened.size();
    }

    @Override
    public void afterEach(ExtensionContext context) throws Exception {
        finish(context, openedBeforeTest);
    }

    @Override
    public void afterAll(ExtensionContext context) throws Exception {
        finish(context, 0);
    }

    private void finish(ExtensionContext context, int keep) throws Exception {
        for (AutoCloseable resource : opened) {
            if (context.getExecutionException().isPresent() && resource instanceof Cluster cluster) {
                System.err.println(context.getDisplayName() + " failed. " + cluster.keepForDiagnosis());
            }
        }
        while (opened.size() > keep) {
            opened.remove(opened.size() - 1).close();
        }
    }
}
