/** Clients that speak the wire protocol, and hold everything that they are told against the history. */
@NullMarked
package io.paddock.simulator.client;

import org.jspecify.annotations.NullMarked;
