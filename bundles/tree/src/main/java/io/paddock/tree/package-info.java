/** The replicated state as an immutable value, and the transactions that lead from one value to the next. */
@Export
@Version("1.0.0")
@NullMarked
package io.paddock.tree;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
