package io.paddock.migration.state;

import io.paddock.protocol.Handshake;
import java.util.Random;

/** ZooKeeper stores no session's password, and derives it from the id. */
public final class Passwords {
    private static final long SECRET = 0xB341_5C00L;

    private Passwords() {}

    public static byte[] of(long sessionId) {
        byte[] password = new byte[Handshake.PASSWORD_BYTES];
        new Random(sessionId ^ SECRET).nextBytes(password);
        return password;
    }
}
