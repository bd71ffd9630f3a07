/** The shipped server, journal and ZAB on simulated machines, and the history that they must agree on. */
@NullMarked
package io.paddock.simulator.ensemble;

import org.jspecify.annotations.NullMarked;
