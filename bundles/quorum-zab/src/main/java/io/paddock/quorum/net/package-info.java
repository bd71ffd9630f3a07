/** The links between members, over Netty. */
@NullMarked
package io.paddock.quorum.net;

import org.jspecify.annotations.NullMarked;
