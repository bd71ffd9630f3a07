package io.paddock.quorum.membership;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.regex.Pattern;

/** A host, which is not resolved, and a port. */
public record Endpoint(String host, int port) {
    private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}._-]+");

    public static final String ANY_HOST = "0.0.0.0";

    private static final String ANY_IPV6_HOST = "0:0:0:0:0:0:0:0";

    /** Reads a name, an IPv4 address or an IPv6 address in brackets, and a port. */
    static Endpoint of(String host, String port) {
        String digits = port.strip();
        int number = digits.matches("\\d{1,5}") ? Integer.parseInt(digits) : 0;
        if (number < 1 || number > 65_535) {
            throw new IllegalArgumentException("'" + digits + "' is not a port from 1 to 65535");
        }
        return new Endpoint(parseHost(host.strip()), number);
    }

    private static String parseHost(String host) {
        if (NAME.matcher(host).matches()) {
            return host;
        }
        if (!host.matches("\\[[\\p{XDigit}.]*:.*]")) {
            throw new IllegalArgumentException("'" + host + "' is not a host name or address");
        }
        int scope = host.indexOf('%');
        try {
            // Brackets rule out a look-up. The scope names an interface of another machine, so it is kept as text.
            if (scope < 0) {
                return InetAddress.getByName(host).getHostAddress();
            }
            String address = parseHost(host.substring(0, scope) + "]");
            if (!address.contains(":")) {
                throw new IllegalArgumentException("'" + host + "' is an IPv4 address, which has no scope");
            }
            return address + "%" + parseHost(host.substring(scope + 1, host.length() - 1));
        } catch (UnknownHostException e) {
            throw new IllegalArgumentException("'" + host + "' is not an IPv6 address", e);
        }
    }

    public boolean isWildcard() {
        return host.equals(ANY_HOST) || host.equals(ANY_IPV6_HOST);
    }

    @Override
    public String toString() {
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }
}
