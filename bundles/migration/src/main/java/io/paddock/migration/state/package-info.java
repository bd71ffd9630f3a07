/** ZooKeeper's nodes and sessions while its history is replayed, and their conversion into Paddock's tree. */
@NullMarked
package io.paddock.migration.state;

import org.jspecify.annotations.NullMarked;
