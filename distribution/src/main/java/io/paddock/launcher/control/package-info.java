/** Starts and stops a server in another process. */
@NullMarked
package io.paddock.launcher.control;

import org.jspecify.annotations.NullMarked;
