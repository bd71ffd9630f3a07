/** Runs a server in this process. */
@NullMarked
package io.paddock.launcher.server;

import org.jspecify.annotations.NullMarked;
