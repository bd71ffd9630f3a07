package io.paddock.server;

import static io.paddock.protocol.CreateMode.CONTAINER;
import static io.paddock.protocol.CreateMode.PERSISTENT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.api.NodeKind;
import io.paddock.api.acl.Access;
import io.paddock.api.acl.AclProvider;
import io.paddock.api.acl.Identity;
import io.paddock.api.acl.Peer;
import io.paddock.api.reaping.Candidate;
import io.paddock.api.reaping.Reaper;
import java.util.List;
import java.util.OptionalLong;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ProvidersTest {
    private static class Names implements AclProvider {
        @Override
        public String scheme() {
            return "name";
        }

        @Override
        public boolean isValid(String aclId) {
            return true;
        }

        @Override
        public List<Identity> authenticate(Peer peer, byte[] credentials) {
            return List.of(new Identity("name", new String(credentials, UTF_8)));
        }

        @Override
        public boolean matches(Identity identity, String aclId, Access access) {
            return identity.id().equals(aclId);
        }
    }

    private final Rig rig = new Rig();
    private final AclProvider provider = new Names();
    private final TestClient ada = rig.connect();
    private final TestClient stranger = rig.connect();

    @BeforeEach
    void guardANode() {
        rig.server.schemes().add(provider, "first");
        ada.auth("name", "ada").create("/secret", PERSISTENT, "auth", "");
        rig.settle();
        assertThat(ada.heard()).as("requests wait behind a slow authentication").isEmpty();
        rig.authTasks.remove().run();
        rig.settle();
        assertThat(ada.heard()).containsExactly("OK", "/secret");
    }

    @Test
    void workWaitsForAProviderThatIsBeingReplacedAndOthersDoNot() {
        rig.server.schemes().remove(provider);
        ada.get("/secret", true).set("/secret", "1").set("/", "after").get("/secret", false);
        stranger.set("/", "meanwhile");
        rig.pass(1_500);
        assertThat(ada.heard()).isEmpty();
        assertThat(stranger.heard()).containsExactly("OK");
        rig.server.schemes().add(new Names(), "second");
        rig.pass(100);
        assertThat(ada.heard()).containsExactly("0", "DATA_CHANGED /secret", "OK", "OK", "1");
    }

    @Test
    void aProviderThatStaysAwayMeansDenialAfterTwoSeconds() {
        rig.server.schemes().remove(provider);
        ada.get("/secret", false).set("/secret", "1");
        rig.pass(2_100);
        assertThat(ada.heard()).containsExactly("NO_AUTH", "NO_AUTH");
        assertThat(ada.closed).isFalse();
    }

    @Test
    void aProviderThatThrowsDenies() {
        rig.server.schemes().remove(provider);
        rig.server
                .schemes()
                .add(
                        new Names() {
                            @Override
                            public boolean matches(Identity identity, String aclId, Access access) {
                                throw new NoClassDefFoundError("broken");
                            }
                        },
                        "broken");
        ada.get("/secret", false).set("/secret", "1").get("/", false);
        rig.settle();
        assertThat(ada.heard()).containsExactly("NO_AUTH", "NO_AUTH", "");
    }

    @Test
    void aSecondClaimToASchemeDoesNotDisplaceTheFirst() {
        rig.server
                .schemes()
                .add(
                        new Names() {
                            @Override
                            public boolean matches(Identity identity, String aclId, Access access) {
                                return false;
                            }
                        },
                        "second");
        ada.get("/secret", false);
        rig.settle();
        assertThat(ada.heard()).containsExactly("0");
    }

    @Test
    void anAuthenticationThatHangsFailsAtItsTimeLimit() {
        stranger.auth("name", "slow");
        rig.pass(10_100);
        assertThat(stranger.heard()).containsExactly("AUTH_FAILED");
        assertThat(stranger.closed).isTrue();
    }

    @Test
    void eventsReachOnlyThoseWhoMayReadTheNode() {
        stranger.addWatch("/", true);
        ada.set("/secret", "1").set("/", "public");
        rig.settle();
        assertThat(stranger.heard()).containsExactly("OK", "DATA_CHANGED /");
    }

    @Test
    void aReaperDeletesOnlyANodeThatIsUnchangedSinceItLooked() {
        ada.create("/box", CONTAINER).create("/box/a", PERSISTENT).delete("/box/a");
        rig.settle();
        rig.server.reaping().add(new Reaper() {
            @Override
            public NodeKind kind() {
                return NodeKind.CONTAINER;
            }

            @Override
            public OptionalLong dueAtMillis(Candidate candidate) {
                return OptionalLong.of(candidate.idleSinceMillis() + 500);
            }
        });
        rig.pass(500);
        rig.tickReplica();
        byte[] reap = rig.submitted.remove(0);
        ada.create("/box/b", PERSISTENT).delete("/box/b");
        rig.settle();
        rig.submit(reap);
        rig.pass(450);
        stranger.get("/box", true);
        rig.pass(100);
        assertThat(stranger.heard()).containsExactly("0", "DELETED /box");
    }
}
