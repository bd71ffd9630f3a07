package com.example.tokens;

import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.AttributeType;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;

/** This bundle's keys in the server's settings. A {@code _} in a name is a dot in the key. */
@ObjectClassDefinition(name = "Signed tokens")
public @interface TokenConfig {
    String PID = "com.example.tokens";

    @AttributeDefinition(
            type = AttributeType.PASSWORD,
            description = "Signs tokens; 32 characters or more. Changing it revokes every token.")
    String tokens_secret();
}
