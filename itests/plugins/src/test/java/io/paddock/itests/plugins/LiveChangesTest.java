package io.paddock.itests.plugins;

import io.paddock.harness.Await;
import io.paddock.harness.Cluster;
import io.paddock.harness.Server;
import io.paddock.itests.support.Servers;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Real processes, changed through their settings files and drop-in folders. */
class LiveChangesTest {
    @RegisterExtension
    static final Servers SERVERS = new Servers();

    private static Cluster cluster;
    private static Changes changes;

    enum Role {
        FOLLOWER,
        LEADER;

        Server server() {
            return this == LEADER
                    ? cluster.leader()
                    : Await.value(
                            "a follower", () -> cluster.followers().stream().findFirst());
        }
    }

    @BeforeAll
    static void start() throws Exception {
        cluster = SERVERS.own(Changes.startCluster());
        changes = new Changes(cluster, new DropIns());
    }

    @AfterAll
    static void everyAcknowledgedWriteIsOnDisk() throws Exception {
        changes.crashAndFindEveryWrite();
    }

    @Test
    void nobodyNoticesASettingChange() throws Exception {
        changes.changeASetting();
    }

    @Test
    void nobodyNoticesAnAclProviderComeAndGoButThoseWhoNeedIt() throws Exception {
        changes.addReplaceAndRemoveAnAclProvider(Role.FOLLOWER.server());
    }

    @Test
    void nobodyNoticesAReaperComeAndGo() throws Exception {
        changes.addReplaceAndRemoveAReaper(Role.FOLLOWER.server());
    }

    @Test
    void nobodyNoticesTheRecipesComeAndGoButTheBundlesThatUseThem() throws Exception {
        changes.addReplaceAndRemoveTheRecipes(Role.FOLLOWER.server());
    }

    @ParameterizedTest
    @EnumSource
    void nobodyNoticesASnapshotStoreComeAndGo(Role role) throws Exception {
        changes.addReplaceAndRemoveASnapshotStore(role.server());
    }

    @Test
    void theStoreThatHoldsTheDataCannotBeRemoved() throws Exception {
        changes.tryToRemoveTheStoreThatHoldsTheData(Role.LEADER.server());
    }

    @ParameterizedTest
    @EnumSource
    void connectionsOutliveTheQuorumBundle(Role role) throws Exception {
        changes.replaceTheQuorum(role.server());
    }

    @ParameterizedTest
    @EnumSource
    void connectionsOutliveTheTransactionLogBundle(Role role) throws Exception {
        changes.replaceTheTransactionLog(role.server());
    }

    @ParameterizedTest
    @EnumSource
    void sessionsEphemeralsAndWatchesOutliveTheTransportBundle(Role role) throws Exception {
        changes.replaceTheTransport(role.server());
    }

    @ParameterizedTest
    @EnumSource
    void sessionsEphemeralsAndWatchesOutliveTheServerBundle(Role role) throws Exception {
        changes.replaceTheServer(role.server());
    }
}
