package io.paddock.api.acl;

import java.net.InetSocketAddress;

/** What is known of a client before it says anything. */
public record Peer(InetSocketAddress address) {}
