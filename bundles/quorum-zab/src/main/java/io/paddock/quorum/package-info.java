/** The rim of the quorum: its settings, its service, and the thread that runs the protocol. */
@NullMarked
package io.paddock.quorum;

import org.jspecify.annotations.NullMarked;
