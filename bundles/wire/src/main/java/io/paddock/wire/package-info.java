/** Big-endian fields in byte arrays: the encoding of ZooKeeper's protocol, and of Paddock's own formats. */
@Export
@Version("1.0.0")
@NullMarked
package io.paddock.wire;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
