/** Simulated time, chance, threads and wires. */
@NullMarked
package io.paddock.simulator.world;

import org.jspecify.annotations.NullMarked;
