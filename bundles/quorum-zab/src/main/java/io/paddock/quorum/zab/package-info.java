/** The protocol as a state machine without I/O. {@link io.paddock.quorum.zab.Zab} is the way in. */
@NullMarked
package io.paddock.quorum.zab;

import org.jspecify.annotations.NullMarked;
