package io.paddock.api.client;

/**
 * A change to a watched node.
 *
 * @param zxid the transaction that made it, or -1 if it happened while the client was away
 */
public record WatchEvent(Type type, String path, long zxid) {
    /** What happened to the node. */
    public enum Type {
        CREATED,
        DELETED,
        DATA_CHANGED,
        CHILDREN_CHANGED
    }
}
