package io.paddock.drill;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.Map;
import java.util.stream.Collectors;

/** Asks a server four-letter words. */
public final class Probe {
    private static final int TIMEOUT_MILLIS = 5_000;

    private Probe() {}

    public static String ask(InetSocketAddress server, String word) throws IOException {
        try (var socket = new Socket()) {
            socket.connect(server, TIMEOUT_MILLIS);
            // A server that is still starting may accept the connection and never answer it.
            socket.setSoTimeout(TIMEOUT_MILLIS);
            socket.getOutputStream().write(word.getBytes(US_ASCII));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    /** The fields of {@code srvr}, such as {@code Mode} and {@code Zxid}; none if the server is not serving. */
    public static Map<String, String> status(InetSocketAddress server) {
        try {
            return ask(server, "srvr")
                    .lines()
                    .map(line -> line.split(": ", 2))
                    .filter(parts -> parts.length == 2)
                    .collect(Collectors.toMap(parts -> parts[0], parts -> parts[1], (first, later) -> first));
        } catch (IOException notListening) {
            return Map.of();
        }
    }
}
