/** Paddock's own commands. */
@NullMarked
package io.paddock.shell.command;

import org.jspecify.annotations.NullMarked;
