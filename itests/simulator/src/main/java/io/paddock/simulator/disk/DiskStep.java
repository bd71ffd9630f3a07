package io.paddock.simulator.disk;

/** The points in disk work at which a machine can die, or the disk report an error. */
public enum DiskStep {
    BEFORE_APPEND,
    BEFORE_FLUSH,
    BEFORE_SYNC,
    AFTER_SYNC,
    INSIDE_TRUNCATION,
    BEFORE_PURGE,
    BEFORE_CHECKPOINT,
    AFTER_CHECKPOINT,
    BEFORE_CHECKPOINT_DELETE,
    BEFORE_MANIFEST,
    AFTER_MANIFEST
}
