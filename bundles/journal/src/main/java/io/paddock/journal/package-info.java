/** The journal's core: recovery, group commit and checkpoints. It has no thread, clock or file of its own. */
@NullMarked
package io.paddock.journal;

import org.jspecify.annotations.NullMarked;
