package io.paddock.itests.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.paddock.drill.Ports;
import io.paddock.harness.Cluster;
import io.paddock.harness.Jaas;
import io.paddock.harness.Server;
import io.paddock.itests.support.Servers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.UUID;
import org.apache.kerby.kerberos.kerb.KrbException;
import org.apache.kerby.kerberos.kerb.server.SimpleKdcServer;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.ZooKeeper;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Kerberos for clients and peers, against a KDC in this JVM. */
class KerberosTest {
    @RegisterExtension
    static final Servers SERVERS = new Servers();

    @TempDir
    static Path folder;

    private static SimpleKdcServer kdc;

    @BeforeAll
    static void startKdc() throws KrbException {
        kdc = new SimpleKdcServer();
        kdc.setWorkDir(folder.toFile());
        kdc.setKdcRealm("EXAMPLE.COM");
        kdc.setKdcHost(Ports.LOOPBACK.getHostAddress());
        kdc.setKdcTcpPort(SERVERS.own(new Ports()).next());
        kdc.setAllowUdp(false);
        kdc.init();
        kdc.start();
        SERVERS.own(kdc::stop);
    }

    @Test
    void aTicketIsAnIdentityThatAclsCanName() throws Exception {
        Cluster.Plan plan = plan(section("Server", "zookeeper/localhost"))
                .set("kerberos.removeHostFromPrincipal", "true")
                .set("superUser", "root@EXAMPLE.COM");
        Jaas.SERVER_SETTINGS.forEach(plan::set);
        Server server = SERVERS.start(plan).server(1);
        ZooKeeper kafka = connect(server, "kafka/broker1");
        assertThat(Users.identities(kafka)).containsExactly("sasl:kafka@EXAMPLE.COM");
        Users.createPrivate(kafka, "/kafka");
        assertThat(connect(server, "kafka/broker2").getData("/kafka", false, null))
                .containsExactly(1);
        assertThat(connect(server, "root").getData("/kafka", false, null)).containsExactly(1);
        assertThatThrownBy(() -> connect(server, "ada").getData("/kafka", false, null))
                .isInstanceOf(KeeperException.NoAuthException.class);
    }

    @Test
    @Tag("long")
    void membersLinkByTicketsAndAnotherPrincipalOfTheRealmDoesNot() throws Exception {
        String service = section("QuorumServer", "zkquorum/127.0.0.1");
        Cluster.Plan plan = plan(service, service.replace("QuorumServer", "QuorumLearner"))
                .voters(3)
                .set("quorum.auth.kerberos.servicePrincipal", "zkquorum/_HOST");
        PeerSecurityTest.SASL_STEPS.forEach(key -> plan.set(key, "true"));
        Cluster cluster = SERVERS.start(plan);
        SERVERS.connect(cluster.server(3)).create("/replicated");

        for (String outsider : List.of("ada/127.0.0.1", "zkquorum/elsewhere")) {
            String flag = Jaas.flag(folder, service, section("QuorumLearner", outsider));
            cluster.server(3)
                    .kill()
                    .set("java.security.auth.login.config", flag.split("=", 2)[1])
                    .start();
            cluster.server(1).awaitLog(outsider + "@EXAMPLE.COM is");
            assertThat(cluster.server(3).mode()).isEmpty();
        }
    }

    private static Cluster.Plan plan(String... sections) throws IOException {
        return Servers.plan()
                .jvmFlags("-Djava.security.krb5.conf=" + folder.resolve("krb5.conf"), Jaas.flag(folder, sections));
    }

    private static String section(String name, String principal) throws KrbException {
        return Jaas.keytab(name, principal, keytab(principal));
    }

    private static Path keytab(String principal) throws KrbException {
        Path file = folder.resolve(UUID.randomUUID() + ".keytab");
        kdc.createAndExportPrincipals(file.toFile(), principal);
        return file;
    }

    private static ZooKeeper connect(Server server, String principal) throws IOException, KrbException {
        var properties = new HashMap<>(Jaas.kerberosClient(principal, keytab(principal)));
        properties.put("zookeeper.server.principal", "zookeeper/localhost@EXAMPLE.COM");
        return SERVERS.own(Users.connect(server.connectString(), properties));
    }
}
