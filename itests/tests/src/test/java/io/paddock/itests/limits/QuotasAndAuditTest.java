package io.paddock.itests.limits;

import static io.paddock.itests.limits.Outputs.ofShell;
import static io.paddock.itests.limits.Outputs.ofZkCli;
import static org.apache.zookeeper.CreateMode.EPHEMERAL_SEQUENTIAL;
import static org.apache.zookeeper.CreateMode.PERSISTENT;
import static org.apache.zookeeper.ZooDefs.Ids.OPEN_ACL_UNSAFE;
import static org.apache.zookeeper.ZooDefs.Ids.READ_ACL_UNSAFE;
import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.harness.Await;
import io.paddock.harness.Cluster;
import io.paddock.harness.Product;
import io.paddock.harness.Server;
import io.paddock.itests.support.Client;
import io.paddock.itests.support.Opcode;
import io.paddock.itests.support.RawClient;
import io.paddock.itests.support.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.KeeperException.Code;
import org.apache.zookeeper.Op;
import org.apache.zookeeper.ZooKeeper;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class QuotasAndAuditTest {
    @RegisterExtension
    static final Servers SERVERS = new Servers();

    private static final Pattern AUDIT_LINE = Pattern.compile("(?m)Slf4jAuditLogger]? (.*)$");

    private static Server zooKeeper;
    private static Server paddock;

    /** A request of the Java client. */
    private interface Call {
        void run() throws KeeperException, InterruptedException;
    }

    @BeforeAll
    static void startServers() {
        Cluster theirs = SERVERS.own(plan(Product.ZOOKEEPER).create());
        zooKeeper = theirs.server(1).start();
        paddock = SERVERS.start(plan(Product.PADDOCK)).server(1);
        zooKeeper.awaitServing();
    }

    private static Cluster.Plan plan(Product product) {
        return Servers.plan(product).set("enforceQuota", "true").set("audit.enable", "true");
    }

    @Test
    void zkClisQuotasWorkAsOnZooKeeper() throws Exception {
        assertThat(useQuotas(paddock)).isEqualTo(useQuotas(zooKeeper)).contains(Code.QUOTAEXCEEDED);
    }

    private static List<Object> useQuotas(Server server) throws Exception {
        Client client = SERVERS.connect(server);
        ZooKeeper zk = client.zk();
        List<Object> seen = new ArrayList<>();
        client.create("/q");
        zk.create("/q/a", new byte[3], OPEN_ACL_UNSAFE, PERSISTENT);
        for (String limit : List.of("-n 2", "-b 1", "-N 3", "-B 10")) {
            ofZkCli(zk, "setquota " + limit + " /q");
            seen.add(ofZkCli(zk, "listquota /q"));
        }
        for (Call call : List.<Call>of(
                () -> client.create("/q/b", CreateMode.EPHEMERAL),
                () -> client.create("/q/c"),
                () -> zk.setData("/q/a", new byte[11], 99),
                () -> zk.setData("/q", new byte[7], -1),
                () -> zk.multi(List.of(Op.check("/q", -1), Op.setData("/q/b", new byte[1], -1))),
                () -> zk.delete("/q/a", -1))) {
            seen.add(codeOf(call));
            seen.add(ofZkCli(zk, "listquota /q"));
        }
        seen.add(zk.exists("/zookeeper/quota/q/zookeeper_stats", false).getVersion());
        ofZkCli(zk, "delquota /q");
        seen.add(codeOf(() -> zk.setData("/q", new byte[99], -1)));
        return seen;
    }

    @Test
    void theShellAndZkCliShareTheirQuotas() throws Exception {
        Client client = SERVERS.connect(paddock);
        client.create("/s");
        client.zk().create("/s/t", new byte[4], OPEN_ACL_UNSAFE, PERSISTENT);

        assertThat(ofShell(paddock, "setquota -n 5 -B 100 /s/t")).isEmpty();
        assertThat(ofZkCli(client.zk(), "listquota /s/t"))
                .contains("count=5,bytes=-1=;byteHardLimit=100;countHardLimit=-1", "count=1,bytes=4");
        assertThat(ofShell(paddock, "setquota -n 5 /s")).contains("/s/t has a quota");

        ofZkCli(client.zk(), "setquota -N 9 /s/t");
        assertThat(ofShell(paddock, "listquota /s/t")).containsPattern("nodes +1 +5 +9");
        assertThat(ofShell(paddock, "delquota /s/t")).isEmpty();
        assertThat(client.exists("/zookeeper/quota/s")).isFalse();
    }

    @Test
    void theAuditLogSaysWhatZooKeepersDoes() throws Exception {
        assertThat(audited(paddock, QuotasAndAuditTest::paddocksAuditLog))
                .containsExactlyElementsOf(audited(zooKeeper, zooKeeper::log))
                .hasSizeGreaterThan(10);
    }

    private static List<String> audited(Server server, Callable<String> log) throws Exception {
        Client client = SERVERS.connect(server);
        ZooKeeper zk = client.zk();
        String session = "session=0x" + Long.toHexString(zk.getSessionId());
        client.as("digest", "ada:secret");
        for (Call call : List.<Call>of(
                () -> client.create("/log"),
                () -> client.create("/log"),
                () -> client.create("/log/e", EPHEMERAL_SEQUENTIAL),
                () -> client.create("/log/c", CreateMode.CONTAINER),
                () -> zk.getData("/log", false, null),
                () -> zk.setData("/log", new byte[1], -1),
                () -> zk.setACL("/log/c", READ_ACL_UNSAFE, -1),
                () -> zk.setData("/log/c", new byte[1], -1),
                () -> zk.multi(List.of(
                        Op.create("/log/m", null, OPEN_ACL_UNSAFE, PERSISTENT),
                        Op.check("/log", -1),
                        Op.setData("/log/m", null, -1),
                        Op.delete("/log/m", -1))),
                () -> zk.multi(List.of(Op.delete("/log/none", -1))),
                () -> zk.delete("/log/c", -1))) {
            codeOf(call);
        }
        client.close();
        Await.until("the ephemeral's line", () -> log.call().contains("OnSessionCloseOrExpire\tznode=/log/e"));
        return AUDIT_LINE
                .matcher(log.call())
                .results()
                .map(match -> match.group(1))
                .filter(line -> line.startsWith(session))
                // ZooKeeper lists identities in hash order.
                .map(line -> line.replace(session, "").replace("ada,127.0.0.1", "127.0.0.1,ada"))
                .toList();
    }

    @Test
    void theAuditLogHasTheStartAndTheShellButNoSecret() throws Exception {
        ofShell(paddock, "config:set maxWatches 123456");
        ofShell(paddock, "addauth digest eve:hunter2");

        assertThat(paddocksAuditLog())
                .contains(
                        "operation=serverStart\tresult=success",
                        "operation=shell config:set maxWatches\tresult=success",
                        "operation=shell zk:addauth\tresult=success")
                .doesNotContain("hunter2", "123456\t");
    }

    @Test
    void aClientsTextForgesNoLineInAnyLog() throws Exception {
        String hostile = "x\nFORGED\r\033[2J\tresult=success";
        RawClient client = SERVERS.dial(paddock).withSession();
        client.call(Opcode.AUTH.with(0, "digest", hostile + ":password"));
        client.attempt(Opcode.DELETE.with("/" + hostile, -1));
        client.attempt(Opcode.AUTH.with(0, hostile, hostile));

        for (String log : List.of(paddocksAuditLog(), paddock.log())) {
            assertThat(log).contains("FORGED").doesNotContain("\nFORGED", "\r", "\033", "2J\t");
        }
    }

    @Test
    @Tag("long")
    void theAuditLogAndALimitCanBeTurnedOnInARunningServer() throws Exception {
        Server server = SERVERS.start(Servers.plan()).leader();
        Client client = SERVERS.connect(server);
        client.create("/before");

        server.edit(Map.of("audit.enable", "true", "maxPathDepth", "1"));
        Await.until(
                "a refusal on record",
                () -> codeOf(() -> client.create("/before/deep")) == Code.BADARGUMENTS
                        && auditLogOf(server).contains("result=failure"));
        server.terminate();

        assertThat(auditLogOf(server))
                .contains("operation=serverStop")
                .doesNotContain("serverStart", "znode=/before\t");
        assertThat(server.log()).contains("has reached maxPathDepth, which is 1");
    }

    private static Code codeOf(Call call) throws InterruptedException {
        try {
            call.run();
            return Code.OK;
        } catch (KeeperException refusal) {
            return refusal.code();
        }
    }

    private static String paddocksAuditLog() throws IOException {
        return auditLogOf(paddock);
    }

    private static String auditLogOf(Server server) throws IOException {
        Path file = server.dataDir().resolve("paddock/logs/zookeeper_audit.log");
        return Files.readString(file);
    }
}
