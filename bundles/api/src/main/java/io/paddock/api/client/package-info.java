/** Sessions for code that runs inside the server. Start at {@link io.paddock.api.client.Clients}. */
@Export
@Version("1.0.0")
@NullMarked
package io.paddock.api.client;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
