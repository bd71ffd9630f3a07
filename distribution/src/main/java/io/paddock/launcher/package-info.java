/** The command line, and the Felix framework that a server runs in. */
@NullMarked
package io.paddock.launcher;

import org.jspecify.annotations.NullMarked;
