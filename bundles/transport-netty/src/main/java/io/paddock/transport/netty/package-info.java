/** The client port: sockets, framing and four-letter words, on Netty. */
@NullMarked
package io.paddock.transport.netty;

import org.jspecify.annotations.NullMarked;
