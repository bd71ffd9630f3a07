/** How the platform's other bundles read settings, add their own layers and have them applied. */
@Export
@Version("1.0.0")
@NullMarked
package io.paddock.config.routing;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
