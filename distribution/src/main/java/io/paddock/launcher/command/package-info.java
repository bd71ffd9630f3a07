/** What all verbs share: their contract, their arguments, and the way to a server's settings. */
@NullMarked
package io.paddock.launcher.command;

import org.jspecify.annotations.NullMarked;
