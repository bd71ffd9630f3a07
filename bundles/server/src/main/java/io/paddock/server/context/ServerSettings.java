package io.paddock.server.context;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.Set;

/**
 * The server's settings, checked and with their defaults worked out.
 *
 * @param refusesEphemerals whether ZooKeeper's sessions would be local ones that cannot be upgraded
 * @param words the four-letter words allowed, or {@code *}
 */
public record ServerSettings(
        int minSessionMillis,
        int maxSessionMillis,
        int leaderTimeoutMillis,
        boolean linearizableReads,
        boolean leaderServes,
        boolean readOnlyMode,
        boolean allowsTtlNodes,
        boolean refusesEphemerals,
        Set<String> words) {
    public int negotiate(int requestedMillis) {
        return Math.max(minSessionMillis, Math.min(maxSessionMillis, requestedMillis));
    }

    public long leaderTimeoutNanos() {
        return MILLISECONDS.toNanos(leaderTimeoutMillis);
    }

    public boolean allowsWord(String word) {
        return words.contains("*") || words.contains(word);
    }
}
