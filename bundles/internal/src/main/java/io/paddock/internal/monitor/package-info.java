/** What a server knows of itself. Four-letter words, HTTP, metrics, the shell and the console all present these facts. */
@Export
@Version("1.0.0")
@NullMarked
package io.paddock.internal.monitor;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
