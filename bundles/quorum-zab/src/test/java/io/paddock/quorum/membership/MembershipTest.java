package io.paddock.quorum.membership;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.paddock.api.ErrorCode;
import io.paddock.api.RefusedException;
import io.paddock.api.platform.InvalidSettingException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MembershipTest {
    private static final Membership THREE = Membership.parse("server.1=a:1:2;3\nserver.2=b:1:2;3\nserver.3=c:1:2;3");

    @ParameterizedTest
    @CsvSource(delimiter = '>', textBlock = """
            zk1:2888:3888                          > zk1:2888:3888:participant
            zk1:2888:3888:OBSERVER                 > zk1:2888:3888:observer
            zk1:2888:3888;2181                     > zk1:2888:3888:participant;0.0.0.0:2181
            zk1:2888:3888:participant;10.0.0.1:21  > zk1:2888:3888:participant;10.0.0.1:21
            zk1 : 2888 :3888 ; 2181                > zk1:2888:3888:participant;0.0.0.0:2181
            [2001:db8::1]:2888:3888;[::]:2181      > [2001:db8:0:0:0:0:0:1]:2888:3888:participant;[0:0:0:0:0:0:0:0]:2181
            [fe80::1%eth7]:2888:3888               > [fe80:0:0:0:0:0:0:1%eth7]:2888:3888:participant
            b:2888:3888|a:2888:3888:observer;2181  > a:2888:3888|b:2888:3888:observer;0.0.0.0:2181
            zk1:2888:3888;2181;2281                > zk1:2888:3888:participant;0.0.0.0:2181
            zk1:2888:3888;;2281                    > zk1:2888:3888:participant
            """)
    void everyFormOfLineIsPublishedAsZooKeeperDoes(String line, String published) {
        Member member = Member.parse(1, line);

        assertThat(member).hasToString(published).isEqualTo(Member.parse(1, published));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', textBlock = """
            server.1=zk1:2888                                  > server.1 > expected host:quorumPort
            server.1=zk1:2888:2888                             > server.1 > must differ
            server.1=zk1:2888:70000                            > server.1 > not a port
            server.1=:2888:3888                                > server.1 > not a host
            server.1=::1:2888:3888                             > server.1 > expected host
            server.1=zk1:2888:3888:voter                       > server.1 > participant or observer
            server.1=zk1:2888:3888;2888                        > server.1 > client port must differ
            server.1=a:1:2:observer|b:1:2:participant          > server.1 > same role
            server.one=zk1:2888:3888                           > server.one > not a whole number
            server.1=a:1:2 server.01=b:1:2                     > server.01 > given twice
            server.1=a:1:2 server.2=a:2:3                      > server.2 > address of server.1
            server.1=a:1:2:observer                            > server.1 > no server has a vote
            server.1=a:1:2 server.2=b:1:2 group.1=1            > server.2 > must be in a group
            server.1=a:1:2 group.1=1 group.2=1                 > group.2 > in a group already
            server.1=a:1:2 group.1=1:9                         > group.1 > no server.9
            """)
    void badLineIsRefusedByKeyAndCause(String lines, String key, String cause) {
        assertThatThrownBy(() -> Membership.parse(List.of(lines.split(" ", -1))))
                .isInstanceOfSatisfying(
                        InvalidSettingException.class, e -> assertThat(e.key()).isEqualTo(key))
                .hasMessageContaining(cause);
    }

    @Test
    void groupsNeedMostOfTheWeightInMostOfTheGroups() {
        List<String> lines = new ArrayList<>(List.of("group.1=1:2:3", "group.2=4:5:6", "group.3=7:8:9", "weight.1=3"));
        IntStream.rangeClosed(1, 9).forEach(id -> lines.add("server." + id + "=h" + id + ":1:2"));
        Membership groups = Membership.parse(lines).withVersion(0x1f);

        assertThat(groups.isQuorum(Set.of(1L, 4L, 5L)::contains)).isTrue();
        assertThat(groups.isQuorum(Set.of(2L, 3L, 4L, 5L, 6L, 7L)::contains)).isFalse();
        assertThat(groups.toString())
                .contains("group.3=7:8:9\nweight.1=3\nweight.2=1\n")
                .endsWith("\nversion=1f");
        assertThat(Membership.parse(groups.toString())).isEqualTo(groups);
    }

    @Test
    void reconfigRemovesThenAddsAndIgnoresUnknownIds() throws RefusedException {
        Membership next = new ReconfigRequest("server.2=d:1:2:observer;3", "2, 9", null).applyTo(THREE, 2);

        assertThat(next.participants()).containsExactly(1L, 3L);
        assertThat(next.member(2)).hasToString("d:1:2:observer;0.0.0.0:3");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', textBlock = """
            server.4=d:1:2   >       >                > BAD_ARGUMENTS
            server.4=a:1:5;6 >       >                > BAD_ARGUMENTS
            server.x=d:1:2;3 >       >                > MARSHALLING_ERROR
                             > two   >                > MARSHALLING_ERROR
                             > 1,2   >                > BAD_ARGUMENTS
                             >       > some thing     > BAD_ARGUMENTS
                             >       > server.1=a:1:2 > BAD_ARGUMENTS
            """)
    void badReconfigGetsZooKeepersCode(String joining, String leaving, String newMembers, ErrorCode code) {
        assertThatThrownBy(() -> new ReconfigRequest(joining, leaving, newMembers).applyTo(THREE, 2))
                .isInstanceOfSatisfying(
                        RefusedException.class, e -> assertThat(e.code()).isEqualTo(code));
    }

    @Test
    void addressThatCouldNotBeReadBackIsRefused() {
        var request = new ReconfigRequest(null, null, "server.1=[::ffff:10.0.0.1%eth0]:1:2;3,server.2=b:1:2;3");

        assertThatThrownBy(() -> request.applyTo(THREE, 2))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining("has no scope");
    }
}
