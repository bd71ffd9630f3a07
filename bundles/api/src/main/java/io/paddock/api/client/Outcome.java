package io.paddock.api.client;

import io.paddock.api.Stat;
import org.jspecify.annotations.Nullable;

/**
 * What an {@link Operation} did.
 *
 * @param stat the node as the operation left it; null after a delete or a check
 */
public record Outcome(String path, @Nullable Stat stat) {}
