/** Decides when sessions expire. */
@NullMarked
package io.paddock.server.session;

import org.jspecify.annotations.NullMarked;
