/** Which writes are allowed, in ZooKeeper's order of checks, and what each one then does. */
@Export
@Version("1.0.0")
@NullMarked
package io.paddock.tree.rules;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
