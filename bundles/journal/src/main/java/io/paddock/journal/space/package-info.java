/** Measures the room on the disks, keeps a reserve, and frees space when it runs short. */
@NullMarked
package io.paddock.journal.space;

import org.jspecify.annotations.NullMarked;
