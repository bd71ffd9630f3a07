/** What every part of the server is given: time, settings and the way to the leader. */
@NullMarked
package io.paddock.server.context;

import org.jspecify.annotations.NullMarked;
