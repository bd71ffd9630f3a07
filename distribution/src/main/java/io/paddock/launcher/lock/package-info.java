/** Runs a command under a lock. */
@NullMarked
package io.paddock.launcher.lock;

import org.jspecify.annotations.NullMarked;
