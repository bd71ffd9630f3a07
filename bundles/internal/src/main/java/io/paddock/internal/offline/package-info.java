/** Tools that work on a server's settings and data while it serves nobody, and what they work with. */
@Export
@Version("1.0.0")
@NullMarked
package io.paddock.internal.offline;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
