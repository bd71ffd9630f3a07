/** Connects sessions to the server in the same process. */
@NullMarked
package io.paddock.client;

import org.jspecify.annotations.NullMarked;
