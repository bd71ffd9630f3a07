/**
 * Where the server, the quorum and the disk meet. The server owns a {@link io.paddock.api.replication.StateMachine},
 * recovers it from its {@link io.paddock.api.replication.Journal}, and hands both to
 * {@link io.paddock.api.replication.Replication}, which carries opaque bytes.
 */
@Export
@Version("1.0.0")
@NullMarked
package io.paddock.api.replication;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
