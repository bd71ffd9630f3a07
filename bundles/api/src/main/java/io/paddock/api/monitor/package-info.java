/** Metrics. To add some, register a {@link io.paddock.api.monitor.MetricSource} service. */
@Export
@Version("1.0.0")
@NullMarked
package io.paddock.api.monitor;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
