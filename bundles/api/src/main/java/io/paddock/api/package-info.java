/** The values that clients, the server and plug-ins share. */
@Export
@Version("1.0.0")
@NullMarked
package io.paddock.api;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
