package io.paddock.api.storage;

/**
 * The name of a stored snapshot.
 *
 * @param number higher than that of any checkpoint in the store when this one was written
 * @param zxid the last transaction in it
 */
public record Checkpoint(long number, long zxid) {}
