package com.example.tokens;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.Optional;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Signs tokens with HMAC-SHA256, and verifies them. The signature follows the token's text and a colon. */
final class Signer {
    private static final String ALGORITHM = "HmacSHA256";
    private static final int SHORTEST_SECRET = 32;
    static final String SECRET_RULE = "must have at least " + SHORTEST_SECRET + " characters";

    private final SecretKeySpec key;
    private final String keyId;

    Signer(String secret) {
        if (!isStrong(secret)) {
            throw new IllegalArgumentException("the secret " + SECRET_RULE);
        }
        key = new SecretKeySpec(secret.strip().getBytes(UTF_8), ALGORITHM);
        keyId = signature("key id");
    }

    static boolean isStrong(String secret) {
        return secret.strip().length() >= SHORTEST_SECRET;
    }

    /** Tells secrets apart without giving them away. */
    String keyId() {
        return keyId;
    }

    String sign(Token token) {
        return token.text() + ":" + signature(token.text());
    }

    /** The token, if it was signed with this secret. */
    Optional<Token> verify(String signed) {
        int colon = signed.lastIndexOf(':');
        if (colon < 0) {
            return Optional.empty();
        }
        String text = signed.substring(0, colon);
        byte[] offered = signed.substring(colon + 1).getBytes(UTF_8);
        // Unlike equals, this takes a time that tells nothing of the right signature.
        boolean genuine = MessageDigest.isEqual(signature(text).getBytes(UTF_8), offered);
        return genuine ? Optional.of(Token.parse(text)) : Optional.empty();
    }

    private String signature(String text) {
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            mac.init(key);
            return Base64.getUrlEncoder().withoutPadding().encodeToString(mac.doFinal(text.getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every Java has " + ALGORITHM, e);
        }
    }
}
