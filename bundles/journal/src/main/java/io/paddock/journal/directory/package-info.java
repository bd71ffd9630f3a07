/** What lies where in the data directories, and the small files that label, lock and pair them. */
@NullMarked
package io.paddock.journal.directory;

import org.jspecify.annotations.NullMarked;
