/** What an operator's tools ask of a running server. These services obey no ACL. */
@Export
@Version("1.0.0")
@NullMarked
package io.paddock.internal.admin;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
