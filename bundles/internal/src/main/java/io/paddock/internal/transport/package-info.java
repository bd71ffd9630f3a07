/** Where sockets meet the server. A transport frames bytes; the server gives them meaning. */
@Export
@Version("1.0.0")
@NullMarked
package io.paddock.internal.transport;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
