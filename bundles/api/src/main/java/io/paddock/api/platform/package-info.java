/** What the platform around the bundles offers them: checked settings, a start signal and a way to stop. */
@Export
@Version("1.0.0")
@NullMarked
package io.paddock.api.platform;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
