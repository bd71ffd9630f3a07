/** ACL schemes. To add one, register an {@link io.paddock.api.acl.AclProvider} service. */
@Export
@Version("1.0.0")
@NullMarked
package io.paddock.api.acl;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
