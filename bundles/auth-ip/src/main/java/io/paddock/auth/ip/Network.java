package io.paddock.auth.ip;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The addresses of one family that share their first {@code bits} bits with {@code address}. */
final class Network {
    private static final int IPV4_BYTES = 4;
    private static final int IPV6_BYTES = 16;
    private static final Pattern LONG_GROUP = Pattern.compile("[^:.]{5}");

    private final byte[] address;
    private final int bits;

    private Network(byte[] address, int bits) {
        this.address = address;
        this.bits = bits;
    }

    /** Reads {@code address} or {@code address/bits}; null if it is neither. No name is ever looked up. */
    static @Nullable Network parse(String text) {
        int slash = text.indexOf('/');
        String literal = slash < 0 ? text : text.substring(0, slash);
        try {
            byte[] address = literal.indexOf(':') < 0 ? ipv4(literal) : ipv6(literal);
            int all = address.length * Byte.SIZE;
            return new Network(address, slash < 0 ? all : number(text.substring(slash + 1), all));
        } catch (IllegalArgumentException | UnknownHostException e) {
            return null;
        }
    }

    boolean contains(Network host) {
        int whole = bits / Byte.SIZE;
        int partMask = (0xff00 >> (bits % Byte.SIZE)) & 0xff;
        return host.address.length == address.length
                && Arrays.equals(address, 0, whole, host.address, 0, whole)
                && (partMask == 0 || ((address[whole] ^ host.address[whole]) & partMask) == 0);
    }

    /** The JDK's parser would take {@code 10.1} for an address, and look up what it cannot parse. */
    private static byte[] ipv4(String literal) {
        String[] parts = literal.split("\\.", -1);
        if (parts.length != IPV4_BYTES) {
            throw new IllegalArgumentException("not four numbers");
        }
        var address = new byte[IPV4_BYTES];
        for (int i = 0; i < IPV4_BYTES; i++) {
            address[i] = (byte) number(parts[i], 255);
        }
        return address;
    }

    private static byte[] ipv6(String literal) throws UnknownHostException {
        if (literal.indexOf('%') >= 0) {
            throw new IllegalArgumentException("a zone differs from server to server");
        }
        if (LONG_GROUP.matcher(literal).find()) {
            throw new IllegalArgumentException("a group has more than four digits");
        }
        // In brackets, the JDK takes a literal or nothing.
        byte[] address = InetAddress.getAllByName("[" + literal + "]")[0].getAddress();
        // It shortens ::ffff:a.b.c.d to IPv4, for which the bits would count from the wrong place.
        return address.length == IPV6_BYTES
                ? address
                : ByteBuffer.allocate(IPV6_BYTES)
                        .putLong(0)
                        .putInt(0xffff)
                        .put(address)
                        .array();
    }

    private static int number(String text, int max) {
        int value = Integer.parseInt(text);
        if (value < 0 || value > max) {
            throw new IllegalArgumentException("out of range");
        }
        return value;
    }
}
