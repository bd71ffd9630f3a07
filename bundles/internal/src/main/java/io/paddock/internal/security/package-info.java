/** What protects connections: TLS, and authentication between members. */
@Export
@Version("1.0.0")
@NullMarked
package io.paddock.internal.security;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
