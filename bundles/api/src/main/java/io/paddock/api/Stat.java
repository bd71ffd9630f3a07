package io.paddock.api;

/** A node's metadata, as clients see it. Times are milliseconds since 1970 on the leader's clock. */
public record Stat(
        long czxid,
        long mzxid,
        long ctime,
        long mtime,
        int version,
        int cversion,
        int aversion,
        long ephemeralOwner,
        int dataLength,
        int numChildren,
        long pzxid) {}
