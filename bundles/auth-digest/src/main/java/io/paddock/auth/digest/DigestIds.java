package io.paddock.auth.digest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.util.Base64;

/** Ids of the form {@code user:base64hash}. */
final class DigestIds {
    private DigestIds() {}

    /**
     * The id that {@code user:password} proves. As in ZooKeeper, any bytes will do: without a colon they are all user
     * name, and what is not UTF-8 is hashed as U+FFFD.
     */
    static String of(byte[] credentials, MessageDigest hash) {
        var text = new String(credentials, UTF_8);
        return user(text) + ":" + Base64.getEncoder().encodeToString(hash.digest(text.getBytes(UTF_8)));
    }

    /** ZooKeeper's rule, under which the user may be empty and colons at the end do not count. */
    static boolean isWellFormed(String id) {
        return id.split(":", 0).length == 2;
    }

    static String user(String id) {
        int colon = id.indexOf(':');
        return colon < 0 ? id : id.substring(0, colon);
    }

    /** Takes a time that tells nothing of {@code secret}. */
    static boolean same(String offered, String secret) {
        return MessageDigest.isEqual(offered.getBytes(UTF_8), secret.getBytes(UTF_8));
    }
}
