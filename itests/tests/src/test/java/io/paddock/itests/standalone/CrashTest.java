package io.paddock.itests.standalone;

import io.paddock.itests.drill.CrashLoop;
import io.paddock.itests.support.Servers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class CrashTest {
    @RegisterExtension
    static final Servers SERVERS = new Servers();

    @Test
    void noAcknowledgedWriteIsLostToAKill() throws Exception {
        CrashLoop.run(SERVERS, Servers.plan(), 5);
    }
}
