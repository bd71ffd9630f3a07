package io.paddock.itests.plugins;

import io.paddock.harness.Cluster;
import io.paddock.harness.Product;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Owns the cluster of a test or a class of tests, and shows its logs when one fails. */
final class Clusters implements AfterEachCallback, AfterAllCallback {
    private Cluster current;

    /** Closes the cluster before it. */
    Cluster own(Cluster cluster) {
        close();
        current = cluster;
        return cluster;
    }

    /** The flag suits processes that live for seconds and share a few cores. */
    static Cluster.Plan plan() {
        return Cluster.of(Product.PADDOCK).set("leaderTimeout", "10000").jvmFlags("-XX:TieredStopAtLevel=1");
    }

    @Override
    public void afterEach(ExtensionContext context) {
        if (current != null && context.getExecutionException().isPresent()) {
            System.err.println(context.getDisplayName() + " failed. " + current.keepForDiagnosis());
        }
    }

    @Override
    public void afterAll(ExtensionContext context) {
        close();
    }

    private void close() {
        if (current != null) {
            current.close();
        }
    }
}
