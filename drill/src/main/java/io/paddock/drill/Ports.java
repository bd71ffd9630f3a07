package io.paddock.drill;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Random;

/**
 * Hands out loopback ports that stay free while a server is down. They lie below the range that the
 * kernel gives to outgoing connections, in a block whose first port is held to keep other clusters out.
 */
public final class Ports implements Closeable {
    public static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    private static final int LOWEST = 12_000;
    private static final int BLOCK_SIZE = 200;
    private static final int BLOCKS = 100;

    private final ServerSocket claim = claimBlock();
    private int last = claim.getLocalPort();

    public int next() {
        while (++last < claim.getLocalPort() + BLOCK_SIZE) {
            try (var probe = new ServerSocket(last, 1, LOOPBACK)) {
                return probe.getLocalPort();
            } catch (IOException taken) {
                // Another program has it: try the next.
            }
        }
        throw new IllegalStateException("No free port is left above " + claim.getLocalPort());
    }

    private static ServerSocket claimBlock() {
        int first = new Random().nextInt(BLOCKS);
        for (int i = 0; i < BLOCKS; i++) {
            try {
                return new ServerSocket(LOWEST + (first + i) % BLOCKS * BLOCK_SIZE, 1, LOOPBACK);
            } catch (IOException taken) {
                // Another cluster has this block: try the next.
            }
        }
        throw new IllegalStateException("Every block of loopback ports is taken");
    }

    @Override
    public void close() throws IOException {
        claim.close();
    }
}
