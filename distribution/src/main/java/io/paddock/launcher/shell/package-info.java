/** The terminal's end of a server's shell. */
@NullMarked
package io.paddock.launcher.shell;

import org.jspecify.annotations.NullMarked;
