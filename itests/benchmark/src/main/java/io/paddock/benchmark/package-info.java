/** Measures Paddock beside ZooKeeper. {@code docs/benchmark.md} describes the method. */
@NullMarked
package io.paddock.benchmark;

import org.jspecify.annotations.NullMarked;
