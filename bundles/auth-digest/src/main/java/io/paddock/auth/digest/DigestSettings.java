package io.paddock.auth.digest;

import io.paddock.api.platform.InvalidSettingException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/**
 * Checked settings.
 *
 * @param superDigest empty if there is no super user
 */
record DigestSettings(boolean enabled, String algorithm, String superDigest) {
    DigestSettings {
        newHash(algorithm);
        if (!superDigest.isEmpty() && !DigestIds.isWellFormed(superDigest)) {
            throw new InvalidSettingException(
                    "DigestAuthenticationProvider.superDigest", "must have the form user:base64hash");
        }
    }

    static DigestSettings of(DigestConfig config) {
        return new DigestSettings(
                config.DigestAuthenticationProvider_enabled(),
                config.DigestAuthenticationProvider_digestAlg().strip(),
                config.DigestAuthenticationProvider_superDigest().strip());
    }

    MessageDigest newHash() {
        return newHash(algorithm);
    }

    private static MessageDigest newHash(String algorithm) {
        try {
            return MessageDigest.getInstance(algorithm);
        } catch (NoSuchAlgorithmException e) {
            throw new InvalidSettingException(
                    "DigestAuthenticationProvider.digestAlg",
                    "must be a hash that this Java has, such as SHA1, SHA-256 or SHA3-256");
        }
    }
}
