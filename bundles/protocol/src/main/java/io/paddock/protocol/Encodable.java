package io.paddock.protocol;

import io.paddock.wire.WireWriter;

/** Part or all of a message, which can be turned into bytes when the socket has room for them. */
@FunctionalInterface
public interface Encodable {
    Encodable NOTHING = out -> {};

    void writeTo(WireWriter out);
}
