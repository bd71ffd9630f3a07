package io.paddock.transport.netty;

import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;

/** The transport's keys in the settings file. */
@ObjectClassDefinition(name = "Paddock client port")
public @interface TransportConfig {
    String PID = "paddock.transport";

    @AttributeDefinition(
            min = "-1",
            max = "65535",
            description = "The port for clients. Unset, it comes from this server's own server.N line.")
    int clientPort() default -1;

    @AttributeDefinition(description = "The address to listen on for clients. Unset, all interfaces.")
    String clientPortAddress() default "";

    @AttributeDefinition(
            min = "-1",
            description = "How many connections may wait to be accepted. Unset, the most the system allows.")
    int clientPortListenBacklog() default -1;

    @AttributeDefinition(description = "The most connections from one address; 0 for no limit.")
    int maxClientCnxns() default 60;

    @AttributeDefinition(
            min = "-1",
            description =
                    "The most connections in all; 0 for no limit. Unset, what the heap and the limit on open files allow.")
    int maxCnxns() default -1;

    @AttributeDefinition(
            min = "1",
            description = "How long a new connection has to send its first request, in milliseconds.")
    int handshakeTimeout() default 10_000;

    @AttributeDefinition(description = "The largest request, in bytes: decimal, or hex such as 0xfffff.")
    String jute_maxbuffer() default "1048575";

    @AttributeDefinition(
            min = "-1",
            max = "1024",
            description =
                    "Threads that serve clients. Unset, half the cores, and more past 256 connections each. Needs a restart.")
    int clientThreads() default -1;

    @AttributeDefinition(
            min = "-1",
            max = "65535",
            description = "The port for clients that use TLS, with the ssl.* keys.")
    int secureClientPort() default -1;

    @AttributeDefinition(description = "The address of secureClientPort. Unset, all interfaces.")
    String secureClientPortAddress() default "";

    @AttributeDefinition(description = "Whether clientPort takes TLS as well as plain text.")
    boolean client_portUnification() default false;

    @AttributeDefinition(description = "A member.")
    String[] server_() default {};

    @AttributeDefinition(description = "A file of members.")
    String dynamicConfigFile() default "";
}
