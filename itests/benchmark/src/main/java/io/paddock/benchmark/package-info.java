/** Measures Paddock beside ZooKeeper. {@code docs/performance.md} describes the method. */
@NullMarked
package io.paddock.benchmark;

import org.jspecify.annotations.NullMarked;
