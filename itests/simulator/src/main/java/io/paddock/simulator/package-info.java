/** Runs an ensemble, its clients and its faults from a seed, and checks the design's promises. */
@NullMarked
package io.paddock.simulator;

import org.jspecify.annotations.NullMarked;
