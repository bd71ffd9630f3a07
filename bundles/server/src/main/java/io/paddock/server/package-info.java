/** Joins the tree, replication, storage and the clients' connections. */
@NullMarked
package io.paddock.server;

import org.jspecify.annotations.NullMarked;
