package io.paddock.internal.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import org.jspecify.annotations.Nullable;

/** Values as the shell and the console show them. */
public final class Shown {
    private Shown() {}

    public static String hex(long id) {
        return "0x" + Long.toHexString(id);
    }

    /** Where a client is. Port 0 marks one inside the server's process. */
    public static String address(InetSocketAddress client) {
        if (client.getPort() == 0) {
            return "in-process";
        }
        String host = client.getHostString();
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + client.getPort();
    }

    /** Null if {@code data} is not UTF-8. */
    public static @Nullable String utf8(byte[] data) {
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(data)).toString();
        } catch (CharacterCodingException binary) {
            return null;
        }
    }
}
