package io.paddock.tree;

import static io.paddock.protocol.CreateMode.EPHEMERAL;
import static io.paddock.protocol.CreateMode.PERSISTENT;
import static io.paddock.tree.Leader.delete;
import static io.paddock.tree.Leader.set;
import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.api.ErrorCode;
import io.paddock.api.Stat;
import io.paddock.api.replication.Snapshot;
import io.paddock.internal.QuotaFigures;
import io.paddock.internal.admin.SessionEnd;
import io.paddock.protocol.NodePath;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QuotaTest {
    private static final String USAGE = "/zookeeper/quota/a/zookeeper_stats";

    private final Leader leader = new Leader();

    /** Makes the nodes as zkCli does. */
    private void setQuota(String path, String limits) {
        String folder = QuotaFigures.FOLDER + path;
        leader.run(Leader.create(folder, PERSISTENT));
        leader.run(Leader.create(folder + "/zookeeper_limits", PERSISTENT));
        leader.run(set(folder + "/zookeeper_limits", limits, -1));
        leader.run(Leader.create(folder + "/zookeeper_stats", PERSISTENT));
    }

    private void make(String path, String data) {
        assertThat(leader.run(Leader.create(path, PERSISTENT))).isEqualTo(ErrorCode.OK);
        assertThat(leader.run(set(path, data, -1))).isEqualTo(ErrorCode.OK);
    }

    private String usage() {
        return leader.node(USAGE).data().toText();
    }

    @Test
    void aNewQuotaShowsWhatIsThereAndFollowsItWithoutAVersion() {
        make("/a", "1");
        make("/a/b", "22");
        make("/ab", "elsewhere");
        setQuota("/a", "count=10,bytes=-1");
        Stat before = leader.node(USAGE).stat();
        assertThat(usage()).isEqualTo("count=2,bytes=3");

        make("/a/b/c", "4444");
        leader.run(set("/a", null, -1));

        assertThat(usage()).isEqualTo("count=3,bytes=6");
        assertThat(leader.node(USAGE).stat()).isEqualTo(before);
    }

    @Test
    void aMultiCannotOvershootAHardQuota() {
        make("/a", "");
        setQuota("/a", "count=-1,bytes=-1=;byteHardLimit=-1;countHardLimit=2");

        assertThat(leader.multi(Leader.create("/a/1", PERSISTENT), Leader.create("/a/2", PERSISTENT)))
                .isEqualTo(new Txn.MultiFailed(Leader.SESSION, ErrorCode.QUOTA_EXCEEDED, 1, 2));
        assertThat(usage()).isEqualTo("count=1,bytes=0");
        assertThat(leader.multi(Leader.create("/a/1", PERSISTENT), delete("/a/1"), Leader.create("/a/2", PERSISTENT)))
                .isInstanceOf(Txn.Write.class);
    }

    @Test
    void aHardQuotaOfBytesComesBeforeTheVersion() {
        make("/a", "12");
        setQuota("/a", "count=-1,bytes=-1=;byteHardLimit=3;countHardLimit=-1");

        assertThat(leader.run(set("/a", "1234", 99))).isEqualTo(ErrorCode.QUOTA_EXCEEDED);
        assertThat(leader.run(set("/a", "123", -1))).isEqualTo(ErrorCode.OK);
    }

    @Test
    void neitherASoftQuotaNorAnUnenforcedOneRefuses() {
        make("/a", "");
        setQuota("/a", "count=1,bytes=1");
        make("/a/soft", "123");
        assertThat(leader.tree.quotaOver(NodePath.of("/a/soft")).isAboveSoftLimit())
                .isTrue();

        leader.run(set("/zookeeper/quota/a/zookeeper_limits", "countHardLimit=1", -1));
        leader.enforcesQuotas = false;
        make("/a/hard", "");
    }

    @Test
    void onlyTheNearestQuotaAppliesUntilItGoes() {
        make("/a", "");
        make("/a/b", "");
        setQuota("/a", "countHardLimit=2");
        setQuota("/a/b", "countHardLimit=5");
        make("/a/b/c", "1");

        leader.run(delete("/zookeeper/quota/a/b/zookeeper_stats"));

        assertThat(usage()).isEqualTo("count=3,bytes=1");
        assertThat(leader.run(Leader.create("/a/b/d", PERSISTENT))).isEqualTo(ErrorCode.QUOTA_EXCEEDED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "/zookeeper"})
    void aQuotaThatWouldCountItselfHasNoEffect(String path) {
        setQuota(path, "countHardLimit=0");
        make(path + "/x", "1");
    }

    @Test
    void usageCannotBeForgedAndNonsenseIsNoLimit() {
        make("/a", "1");
        setQuota("/a", "countHardLimit=lots;;=,byteHardLimit");
        leader.run(set(USAGE, "count=0,bytes=0", -1));
        make("/a/b", "1");
        assertThat(usage()).isEqualTo("count=2,bytes=2");
    }

    @Test
    void usageStaysTrueAndReplicasAgreeThroughRandomWrites() {
        var random = new Random(3);
        make("/a", "");
        setQuota("/a", "countHardLimit=9;byteHardLimit=60");
        for (int i = 0; i < 3_000; i++) {
            String path = "/a/" + random.nextInt(4) + (random.nextBoolean() ? "" : "/" + random.nextInt(4));
            switch (random.nextInt(40) / 10) {
                case 0 -> leader.run(Leader.create(path, random.nextBoolean() ? PERSISTENT : EPHEMERAL));
                case 1 -> leader.run(set(path, "x".repeat(random.nextInt(20)), -1));
                case 2 -> leader.run(delete(path));
                default -> leader.multi(Leader.create(path, PERSISTENT), set(path, "abc", random.nextInt(2)));
            }
            if (i % 100 == 0) {
                leader.apply(new Txn.Closed(Leader.SESSION, SessionEnd.EXPIRED));
                leader.open();
            }
            QuotaFigures real = QuotaFolder.measure(leader.node("/a"));
            assertThat(usage()).isEqualTo(real.text());
            assertThat(real.count()).isLessThanOrEqualTo(9);
            assertThat(real.bytes()).isLessThanOrEqualTo(60);
        }
        assertThat(leader.follower.digest()).isEqualTo(leader.tree.digest());

        Snapshot.Builder loader = TreeSnapshot.builder();
        new TreeSnapshot(leader.tree, null).items().forEachRemaining(item -> loader.add(item.key(), item.value()));
        Tree loaded = ((TreeSnapshot) loader.build()).tree();
        assertThat(loaded.digest()).isEqualTo(leader.tree.digest());
        assertThat(loaded.quotaOver(NodePath.of("/a"))).isEqualTo(leader.tree.quotaOver(NodePath.of("/a")));
    }

    @Test
    void aTreeWhoseLastQuotaHasGoneHasNone() {
        setQuota("/a", "count=1");
        assertThat(leader.tree.hasQuotas()).isTrue();
        leader.multi(delete(USAGE), delete("/zookeeper/quota/a/zookeeper_limits"), delete("/zookeeper/quota/a"));
        assertThat(leader.tree.hasQuotas()).isFalse();
    }
}
