/** A client's side of a session, over whatever carries its frames. */
@NullMarked
package io.paddock.client.session;

import org.jspecify.annotations.NullMarked;
