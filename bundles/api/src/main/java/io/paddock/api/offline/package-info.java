/** Further checks for {@code paddock check}. To add one, register an {@link io.paddock.api.offline.Inspection} service. */
@Export
@Version("1.0.0")
@NullMarked
package io.paddock.api.offline;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
