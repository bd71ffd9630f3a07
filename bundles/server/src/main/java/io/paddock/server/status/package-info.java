/** What the server reports about itself. */
@NullMarked
package io.paddock.server.status;

import org.jspecify.annotations.NullMarked;
