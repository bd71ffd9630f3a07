/** What passes between lanes and the replica: submissions one way, news the other. */
@NullMarked
package io.paddock.server.feed;

import org.jspecify.annotations.NullMarked;
