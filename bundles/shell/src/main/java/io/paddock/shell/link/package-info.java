/** What the launcher and the server share: the shell's socket, and what is said on it. */
@NullMarked
package io.paddock.shell.link;

import org.jspecify.annotations.NullMarked;
