/** Deletes container nodes that have lost their last child. */
@NullMarked
package io.paddock.reaper.container;

import org.jspecify.annotations.NullMarked;
