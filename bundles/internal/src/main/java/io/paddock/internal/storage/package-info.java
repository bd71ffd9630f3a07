/** The journal, as the server, the importer and an operator's tools see it. */
@Export
@Version("1.0.0")
@NullMarked
package io.paddock.internal.storage;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
