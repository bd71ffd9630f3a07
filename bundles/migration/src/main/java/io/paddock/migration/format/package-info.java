/**
 * ZooKeeper's snapshots, transaction logs and epoch files. An import begins at {@code Recovery}, which uses {@code
 * SnapshotReader} and then {@code Replay}. An export is a {@code SnapshotWriter}.
 */
@NullMarked
package io.paddock.migration.format;

import org.jspecify.annotations.NullMarked;
