package io.paddock.itests.limits;

import static io.paddock.itests.limits.AclProbe.ADMIN;
import static io.paddock.itests.limits.AclProbe.ALL;
import static io.paddock.itests.limits.AclProbe.CREATE;
import static io.paddock.itests.limits.AclProbe.DELETE;
import static io.paddock.itests.limits.AclProbe.READ;
import static io.paddock.itests.limits.AclProbe.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.harness.Authority;
import io.paddock.harness.Cluster;
import io.paddock.harness.Credential;
import io.paddock.harness.Jaas;
import io.paddock.harness.Product;
import io.paddock.harness.Server;
import io.paddock.itests.limits.AclProbe.Attempt;
import io.paddock.itests.limits.AclProbe.Seen;
import io.paddock.itests.support.Opcode;
import io.paddock.itests.support.RawClient;
import io.paddock.itests.support.Request.Acl;
import io.paddock.itests.support.Servers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.security.auth.callback.Callback;
import javax.security.auth.callback.NameCallback;
import javax.security.auth.callback.PasswordCallback;
import javax.security.sasl.RealmCallback;
import javax.security.sasl.Sasl;
import javax.security.sasl.SaslClient;
import org.apache.zookeeper.KeeperException.Code;
import org.apache.zookeeper.server.auth.DigestAuthenticationProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every operation, against every scheme and permission, on ZooKeeper and on Paddock's leader and follower. */
class AclTableTest {
    @RegisterExtension
    static final Servers SERVERS = new Servers();

    private static final String SUPER_USER = "root:key";

    /** None, each alone, and all. Who is not named at all needs only the last. */
    private static final List<Integer> PERMISSIONS = List.of(0, READ, WRITE, CREATE, DELETE, ADMIN, ALL);

    private static Authority authority;

    /** ZooKeeper first. */
    private static List<Server> servers;

    private static int probes = 1_000;

    @BeforeAll
    static void startServers(@TempDir Path folder) throws Exception {
        authority = new Authority(folder);
        Map<String, String> tls = authority.forLoopback().serverSettings();
        String jaas = Jaas.flag(folder, Jaas.users("Server", Map.of("ada", "secret")));
        Server zooKeeper = SERVERS.own(
                        secured(Servers.plan(Product.ZOOKEEPER), tls, jaas).create())
                .server(1)
                .start();
        Cluster paddock = SERVERS.start(secured(Servers.steadyEnsemble(), tls, jaas));
        servers = List.of(
                zooKeeper.awaitServing(), paddock.leader(), paddock.followers().get(0));
    }

    private static Cluster.Plan secured(Cluster.Plan plan, Map<String, String> tls, String jaas) throws Exception {
        tls.forEach(plan::set);
        Jaas.SERVER_SETTINGS.forEach(plan::set);
        return plan.jvmFlags(jaas)
                .set("extendedTypesEnabled", "true")
                .set("forceSync", "no")
                .set("authProvider.x509", "org.apache.zookeeper.server.auth.X509AuthenticationProvider")
                .set(
                        "DigestAuthenticationProvider.superDigest",
                        DigestAuthenticationProvider.generateDigest(SUPER_USER));
    }

    @ParameterizedTest(name = "{0} {1} against {2}:{3}")
    @CsvSource(delimiter = '|', textBlock = """
            # login | as         | scheme | id            | named
            none    |            | world  | anyone        | true
            none    |            | ip     | 127.0.0.1     | true
            none    |            | ip     | 127.0.0.0/8   | true
            none    |            | ip     | 127.0.0.2     | false
            digest  | ada:secret | digest | ada:secret    | true
            digest  | ada:wrong  | digest | ada:secret    | false
            none    |            | digest | ada:secret    | false
            sasl    | ada        | sasl   | ada           | true
            sasl    | ada        | sasl   | bob           | false
            digest  | ada:secret | sasl   | ada           | false
            x509    | CN=ada     | x509   | CN=ada        | true
            x509    | CN=bob     | x509   | CN=ada        | false
            none    |            | x509   | CN=ada        | false
            digest  | root:key   | sasl   | bob           | false
            """)
    void aClientLearnsAndDoesExactlyWhatItDoesOnZooKeeper(
            String login, String as, String scheme, String id, boolean named) throws Exception {
        String aclId = scheme.equals("digest") ? DigestAuthenticationProvider.generateDigest(id) : id;
        List<RawClient> subjects = new ArrayList<>();
        List<RawClient> keepers = new ArrayList<>();
        for (Server server : servers) {
            subjects.add(logIn(server, login, as));
            keepers.add(logIn(server, "digest", SUPER_USER));
        }
        for (int permissions : named ? PERMISSIONS : List.of(ALL)) {
            // The second entry shows whether getACL hides a digest.
            List<Acl> acl = List.of(new Acl(permissions, scheme, aclId), new Acl(ALL, "digest", "other:hash"));
            int granted = SUPER_USER.equals(as) ? ALL : named ? permissions : 0;
            List<Map<Attempt, Seen>> seen = new ArrayList<>();
            for (int i = 0; i < servers.size(); i++) {
                seen.add(new AclProbe("/probe" + probes++, subjects.get(i), keepers.get(i), acl).run());
            }
            for (Attempt attempt : AclProbe.ATTEMPTS) {
                String what = attempt.name() + " with the permissions " + permissions;
                Seen onLeader = seen.get(1).get(attempt);
                assertThat(Stream.of(onLeader, seen.get(2).get(attempt)))
                        .as(what)
                        .containsOnly(seen.get(0).get(attempt));
                assertKeepsTheRules(what, attempt, granted, onLeader);
            }
        }
    }

    /** Agreement alone would pass if a login had silently failed on both. */
    private static void assertKeepsTheRules(String what, Attempt attempt, int granted, Seen seen) {
        boolean denied = attempt.needs() != AclProbe.UNGUARDED && (attempt.needs() & granted) == 0;
        assertThat(Code.get(seen.error()) == Code.NOAUTH)
                .as("whether %s is denied", what)
                .isEqualTo(denied);
        if (attempt.name().startsWith("addWatch") || (granted & READ) == 0) {
            assertThat(seen.events().isEmpty()).as("whether %s is silent", what).isEqualTo((granted & READ) == 0);
        }
    }

    private static RawClient logIn(Server server, String login, String as) throws Exception {
        if (login.equals("x509")) {
            Credential credential = authority.issue(as, "localhost", "127.0.0.1");
            return SERVERS.own(new RawClient(
                            credential.context().getSocketFactory().createSocket(), server.address()))
                    .withSession();
        }
        RawClient client = SERVERS.dial(server).withSession();
        if (login.equals("digest")) {
            client.call(Opcode.AUTH.with(0, "digest", as));
        } else if (login.equals("sasl")) {
            SaslClient sasl = Sasl.createSaslClient(
                    new String[] {"DIGEST-MD5"},
                    as,
                    "zookeeper",
                    "zk-sasl-md5",
                    null,
                    questions -> answer(questions, as));
            for (byte[] token = {}; !sasl.isComplete(); ) {
                token = sasl.evaluateChallenge(
                        client.call(Opcode.SASL.with((Object) token)).reader().readBytes());
            }
        }
        return client;
    }

    private static void answer(Callback[] questions, String user) {
        for (Callback question : questions) {
            if (question instanceof NameCallback name) {
                name.setName(user);
            } else if (question instanceof PasswordCallback password) {
                password.setPassword("secret".toCharArray());
            } else if (question instanceof RealmCallback realm) {
                realm.setText(realm.getDefaultText());
            }
        }
    }
}
