package io.paddock.shell.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.paddock.api.AclEntry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommandsTest {
    @Test
    void theCommasOfACertificatesSubjectStayInItsId() {
        assertThat(AclCommands.parse("x509:CN=ada,O=Example\\, Inc.,2.5.4.5=#130131:r,world:anyone:r"))
                .extracting(AclEntry::id)
                .containsExactly("CN=ada,O=Example\\, Inc.,2.5.4.5=#130131", "anyone");
    }

    @Test
    void everyCommandsHelpHasAnExampleOfIt() {
        assertThat(PaddockCommand.all())
                .isNotEmpty()
                .allSatisfy(command -> assertThat(command.usage())
                        .startsWith("Usage: " + command.name())
                        .containsPattern("(?s)Examples:.*" + command.function()));
    }

    @Test
    void anAclIsReadAsZkCliWritesIt() {
        assertThat(AclCommands.parse("digest:ada:aGk=:cdrwa, ip:::1:rr,auth::W"))
                .containsExactly(
                        new AclEntry(31, "digest", "ada:aGk="),
                        new AclEntry(1, "ip", "::1"),
                        new AclEntry(2, "auth", ""));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "world:anyone", "world:anyone:rx", ":a:r", "world:anyone:r,"})
    void aMalformedAclIsRefused(String acl) {
        assertThatThrownBy(() -> AclCommands.parse(acl)).hasMessageContaining("is not an ACL entry");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "a", "//", "/a//", "/a/..", "/./a"})
    void aMalformedPathIsRefused(String path) {
        assertThatThrownBy(() -> ZkGroup.path(path)).isInstanceOf(CommandFailure.class);
    }
}
