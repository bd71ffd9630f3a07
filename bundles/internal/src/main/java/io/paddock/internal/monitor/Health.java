package io.paddock.internal.monitor;

/** The answer to a health check, with a sentence that says why. */
public record Health(boolean ok, String reason) {}
