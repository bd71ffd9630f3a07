/** Runs Paddock or ZooKeeper as processes on loopback, and makes them fail. Start at {@code Cluster}. */
@NullMarked
package io.paddock.harness;

import org.jspecify.annotations.NullMarked;
