/** How an operator's tools read and change a server's settings and features. */
@Export
@Version("1.0.0")
@NullMarked
package io.paddock.internal.platform;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
