package io.paddock.auth.digest;

import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;

/** The digest scheme's keys in the settings file. */
@ObjectClassDefinition(name = "Paddock digest scheme")
public @interface DigestConfig {
    String PID = "paddock.auth.digest";

    @AttributeDefinition(description = "The user:base64hash of a user who passes every ACL check.")
    String DigestAuthenticationProvider_superDigest() default "";

    @AttributeDefinition(
            description = "The hash of digest ids, such as SHA1 or SHA-256. Ids made with another stop matching.")
    String DigestAuthenticationProvider_digestAlg() default "SHA1";

    @AttributeDefinition(description = "When false, digest credentials are refused and digest entries grant nothing.")
    boolean DigestAuthenticationProvider_enabled() default true;
}
