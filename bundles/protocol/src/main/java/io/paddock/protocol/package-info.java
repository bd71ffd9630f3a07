/** ZooKeeper's client wire format: bytes to requests, and replies to bytes. */
@Export
@Version("1.0.0")
@NullMarked
package io.paddock.protocol;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
