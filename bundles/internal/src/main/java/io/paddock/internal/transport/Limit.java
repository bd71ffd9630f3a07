package io.paddock.internal.transport;

/** A bound on what clients may ask of a server. */
public enum Limit {
    CONNECTIONS("maxCnxns"),
    CONNECTIONS_PER_ADDRESS("maxClientCnxns"),
    HANDSHAKE_TIME("handshakeTimeout"),
    SESSIONS("maxSessions"),
    REQUEST_SIZE("jute.maxbuffer"),
    REQUESTS_IN_FLIGHT("maxRequestsInFlight"),
    BYTES_IN_FLIGHT("maxBytesInFlight"),
    TOTAL_BYTES_IN_FLIGHT("maxTotalBytesInFlight"),
    TIME_SLICE("clientTimeSlice"),
    UNREAD_REPLIES("maxUnreadBytes"),
    MULTI_READ_SIZE("maxMultiReadBytes"),
    CONNECTION_MEMORY("maxConnectionMemory"),
    WATCHES("maxWatches"),
    IDENTITIES("maxIdentities"),
    ACL_ENTRIES("maxAclEntries"),
    PATH_DEPTH("maxPathDepth"),
    COMMIT_LAG("maxCommitLagBytes"),
    HARD_QUOTA("enforceQuota"),
    SOFT_QUOTA("enforceQuota");

    private final String key;

    Limit(String key) {
        this.key = key;
    }

    /** The setting that governs it. */
    public String key() {
        return key;
    }
}
