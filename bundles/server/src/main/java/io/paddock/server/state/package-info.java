/** The state machine, which runs on the replica's thread. */
@NullMarked
package io.paddock.server.state;

import org.jspecify.annotations.NullMarked;
