/** A load driver that speaks ZooKeeper's wire protocol, costs little CPU and checks every reply. */
@NullMarked
package io.paddock.benchmark.wire;

import org.jspecify.annotations.NullMarked;
