/** What Paddock's own bundles share, and no plug-in needs. Any release may change these packages. */
@Export
@Version("1.0.0")
@NullMarked
package io.paddock.internal;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
