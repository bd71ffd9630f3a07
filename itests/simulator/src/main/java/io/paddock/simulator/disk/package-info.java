/** Storage providers in memory, with as few guarantees as their contracts allow. */
@NullMarked
package io.paddock.simulator.disk;

import org.jspecify.annotations.NullMarked;
