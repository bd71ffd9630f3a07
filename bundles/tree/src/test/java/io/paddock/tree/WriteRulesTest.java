package io.paddock.tree;

import static io.paddock.protocol.CreateMode.EPHEMERAL;
import static io.paddock.protocol.CreateMode.PERSISTENT;
import static io.paddock.protocol.CreateMode.PERSISTENT_SEQUENTIAL;
import static io.paddock.tree.Leader.delete;
import static io.paddock.tree.Leader.set;
import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.api.AclEntry;
import io.paddock.api.ErrorCode;
import io.paddock.api.Stat;
import io.paddock.internal.admin.SessionEnd;
import io.paddock.protocol.NodePath;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WriteRulesTest {
    private final Leader leader = new Leader();

    @ParameterizedTest
    @CsvSource({
        "/, NODE_EXISTS, BAD_ARGUMENTS, OK",
        "/zookeeper, NODE_EXISTS, BAD_ARGUMENTS, OK",
        "'', BAD_ARGUMENTS, BAD_ARGUMENTS, BAD_ARGUMENTS",
        "a, BAD_ARGUMENTS, BAD_ARGUMENTS, BAD_ARGUMENTS",
        "/a/, BAD_ARGUMENTS, NO_NODE, BAD_ARGUMENTS",
        "/a/., BAD_ARGUMENTS, NO_NODE, BAD_ARGUMENTS",
        "//a, BAD_ARGUMENTS, NO_NODE, BAD_ARGUMENTS",
        "/a//b, NO_NODE, NO_NODE, BAD_ARGUMENTS",
        "/missing/., NO_NODE, NO_NODE, BAD_ARGUMENTS"
    })
    void oddPathsFailAsTheyDoInZooKeeper(String path, ErrorCode onCreate, ErrorCode onDelete, ErrorCode onSet) {
        leader.run(Leader.create("/a", PERSISTENT));
        assertThat(List.of(
                        leader.run(Leader.create(path, PERSISTENT)),
                        leader.run(delete(path)),
                        leader.run(set(path, "x", -1))))
                .containsExactly(onCreate, onDelete, onSet);
    }

    @Test
    void theBuiltInNodesHaveZooKeepersOddStats() {
        assertThat(leader.node("/").stat()).isEqualTo(new Stat(0, 0, 0, 0, 0, -1, 0, 0, 0, 1, 0));
        assertThat(leader.node("/zookeeper").stat().cversion()).isEqualTo(-2);
        assertThat(leader.node("/zookeeper/config").stat().aversion()).isEqualTo(-1);
        assertThat(leader.tree.nodeCount()).isEqualTo(4);
    }

    @Test
    void everyCreateAndNoDeleteAdvancesTheSequence() {
        leader.run(Leader.create("/q", PERSISTENT));
        leader.run(Leader.create("/q/plain", PERSISTENT));
        leader.run(delete("/q/plain"));
        leader.multi(Leader.create("/q/lost", PERSISTENT), delete("/missing"));
        leader.run(Leader.create("/q/n-", PERSISTENT_SEQUENTIAL));
        assertThat(leader.node("/q/n-0000000001")).isNotNull();
        assertThat(leader.node("/q").stat()).isEqualTo(new Stat(2, 2, 1001, 1001, 0, 3, 0, 0, 0, 1, 6));
    }

    @Test
    void aFailedMultiChangesNothingButStillCountsAsAWrite() {
        Txn outcome = leader.multi(Leader.create("/a", PERSISTENT), set("/a", "x", 0), set("/a", "y", 0), delete("/a"));
        assertThat(outcome).isEqualTo(new Txn.MultiFailed(Leader.SESSION, ErrorCode.BAD_VERSION, 2, 4));
        assertThat(leader.node("/a")).isNull();
        assertThat(leader.tree.session(Leader.SESSION).lastWrite()).isEqualTo(1);
    }

    @Test
    void nullDataStaysNullAndEmptyStaysEmpty() {
        leader.run(Leader.create("/a", EPHEMERAL));
        assertThat(leader.node("/a").data()).isNull();
        leader.run(set("/a", "", 0));
        assertThat(leader.node("/a").data().length()).isZero();
        leader.run(set("/a", null, 1));
        assertThat(leader.node("/a").data()).isNull();
        assertThat(leader.node("/a").stat()).isEqualTo(new Stat(2, 4, 1001, 1003, 2, 0, 0, Leader.SESSION, 0, 0, 2));
    }

    @Test
    void aVersionThatWrapsNeverBecomesTheWildcard() {
        leader.run(Leader.create("/a", PERSISTENT));
        leader.apply(new Txn.Write(Txn.NO_SESSION, List.of(new Change.SetData(NodePath.of("/a"), null, -2))));
        leader.run(set("/a", "x", -2));
        assertThat(leader.node("/a").version()).isZero();
    }

    @Test
    void closingASessionDeletesOnlyTheEphemeralsThatItStillOwns() {
        leader.run(Leader.create("/kept", EPHEMERAL));
        leader.run(Leader.create("/gone", EPHEMERAL));
        leader.multi(delete("/kept"), Leader.create("/kept", PERSISTENT));
        Step close = leader.apply(new Txn.Closed(Leader.SESSION, SessionEnd.EXPIRED));
        assertThat(close.effects()).extracting(Effect::change).containsExactly(new Change.Delete(NodePath.of("/gone")));
        assertThat(leader.node("/kept")).isNotNull();
    }

    @Test
    void authEntriesBecomeTheCallersIdentitiesWithinALimit() {
        List<AclEntry> auth = List.of(new AclEntry(31, "auth", ""));
        assertThat(leader.run(Leader.create("/a", PERSISTENT, auth))).isEqualTo(ErrorCode.INVALID_ACL);
        leader.identities = List.of(new AclEntry(31, "digest", "u:" + "h".repeat(10_000)));
        leader.run(Leader.create("/a", PERSISTENT, auth));
        assertThat(leader.node("/a").acl().entries()).isEqualTo(leader.identities);
        List<AclEntry> many = IntStream.range(0, 1_000)
                .mapToObj(bits -> new AclEntry(bits, "auth", ""))
                .toList();
        assertThat(leader.run(Leader.create("/b", PERSISTENT, many))).isEqualTo(ErrorCode.INVALID_ACL);
    }

    @Test
    void permissionIsCheckedBeforeExistenceAndVersion() {
        leader.run(Leader.create("/locked", PERSISTENT, Leader.READ_ONLY));
        assertThat(leader.run(delete("/locked/missing"))).isEqualTo(ErrorCode.NO_AUTH);
        assertThat(leader.run(set("/locked", "x", 9))).isEqualTo(ErrorCode.NO_AUTH);
    }
}
