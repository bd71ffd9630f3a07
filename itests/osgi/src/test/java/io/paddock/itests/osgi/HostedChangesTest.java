package io.paddock.itests.osgi;

import static org.ops4j.pax.exam.CoreOptions.frameworkStartLevel;
import static org.ops4j.pax.exam.CoreOptions.options;
import static org.ops4j.pax.exam.CoreOptions.systemPackages;

import io.paddock.harness.Cluster;
import io.paddock.harness.Server;
import io.paddock.itests.plugins.Changes;
import io.paddock.itests.plugins.HostedMember;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.inject.Inject;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.ops4j.pax.exam.Configuration;
import org.ops4j.pax.exam.Option;
import org.ops4j.pax.exam.junit.PaxExam;
import org.osgi.framework.BundleContext;

/** One of three servers runs in this framework, where {@code Bundle.update} takes the place of a drop-in. */
@RunWith(PaxExam.class)
public class HostedChangesTest {
    @Inject
    BundleContext context;

    @Configuration
    public Option[] framework() throws Exception {
        return options(
                ShippedBundles.server(
                        Files.createTempDirectory(Path.of("target").toAbsolutePath(), "member")),
                frameworkStartLevel(HostedMember.IDLE_LEVEL),
                systemPackages("io.paddock.itests.plugins"));
    }

    @Test
    public void clientsNoticeOnlyWhatIsPromisedOfEachChange() throws Exception {
        try (Cluster cluster = Changes.startCluster()) {
            Server hosted = cluster.followers().get(0);
            try (var member = new HostedMember(context, hosted)) {
                var changes = new Changes(cluster, member);
                changes.changeASetting();
                changes.addReplaceAndRemoveAnAclProvider(hosted);
                changes.addReplaceAndRemoveAReaper(hosted);
                changes.addReplaceAndRemoveASnapshotStore(hosted);
                changes.replaceTheQuorum(hosted);
                changes.replaceTheTransactionLog(hosted);
                changes.replaceTheTransport(hosted);
                changes.replaceTheServer(hosted);
            }
        }
    }
}
