package io.paddock.protocol;

import io.paddock.wire.WireReader;
import org.jspecify.annotations.Nullable;

/** The body of an auth packet. */
public record AuthRequest(String scheme, byte @Nullable [] credentials) {
    public static AuthRequest read(WireReader in) {
        in.readInt(); // A type field that nothing uses.
        return new AuthRequest(Fields.readTextOrEmpty(in), in.readNullableBytes());
    }
}
