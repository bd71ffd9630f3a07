/** What it takes to run servers on loopback and make them fail. */
@NullMarked
package io.paddock.drill;

import org.jspecify.annotations.NullMarked;
