/** Looking at the tree under somebody's identity. */
@Export
@Version("1.0.0")
@NullMarked
package io.paddock.internal.viewer;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
