/** The entry point of the command line. Each package below holds some of its verbs. */
@NullMarked
package io.paddock.launcher;

import org.jspecify.annotations.NullMarked;
