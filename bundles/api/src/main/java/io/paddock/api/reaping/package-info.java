/** Deletion of container and TTL nodes. */
@Export
@Version("1.0.0")
@NullMarked
package io.paddock.api.reaping;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
