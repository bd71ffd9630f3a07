/** Runs the lines of each attached shell through Gogo. */
@NullMarked
package io.paddock.shell;

import org.jspecify.annotations.NullMarked;
