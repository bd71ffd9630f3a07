/** The audit trail. To receive its events, register an {@link io.paddock.api.admin.Audit} service. */
@Export
@Version("1.0.0")
@NullMarked
package io.paddock.api.admin;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
