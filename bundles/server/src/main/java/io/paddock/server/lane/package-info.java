/** Connections, their order of requests and their watches. All of it runs on event loops. */
@NullMarked
package io.paddock.server.lane;

import org.jspecify.annotations.NullMarked;
