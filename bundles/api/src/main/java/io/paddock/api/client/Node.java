package io.paddock.api.client;

import io.paddock.api.Stat;
import org.jspecify.annotations.Nullable;

/** A node's data, which ZooKeeper's protocol allows to be null, and its stat. */
public record Node(byte @Nullable [] data, Stat stat) {}
