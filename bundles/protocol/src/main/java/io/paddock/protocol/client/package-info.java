/** The client's half of the wire format: requests to bytes, and bytes to replies. */
@Export
@Version("1.0.0")
@NullMarked
package io.paddock.protocol.client;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
