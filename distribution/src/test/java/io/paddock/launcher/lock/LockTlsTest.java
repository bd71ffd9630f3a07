package io.paddock.launcher.lock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class LockTlsTest {
    @Test
    void aKeyCountsInAnyCaseAndBesideAServersOwn() throws IOException {
        assertThat(LockTls.settingsOf("zookeeper.ssl.truststore.location=ca.pem\nssl.quorum.crl=true\ntickTime=1")
                        .files())
                .containsExactly(Path.of("ca.pem"));
    }

    @Test
    void aMisspeltTrustStoreDoesNotGiveWayToTheJvms() {
        assertThatThrownBy(() -> LockTls.settingsOf("ssl.trustStore.locaton=ca.pem"))
                .hasMessageContaining("ssl.trustStore.locaton");
    }
}
