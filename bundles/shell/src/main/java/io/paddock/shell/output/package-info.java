/** Prints results as tables or JSON, and keeps control codes from the terminal. */
@NullMarked
package io.paddock.shell.output;

import org.jspecify.annotations.NullMarked;
