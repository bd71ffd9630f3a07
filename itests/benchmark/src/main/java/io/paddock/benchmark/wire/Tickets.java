package io.paddock.benchmark.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

/** One session's use of a shared queue: 50 sequential creates, then their deletes, and so on. */
public final class Tickets {
    private static final int BATCH = 50;
    private static final int DIGITS = 10;

    private final String prefix;
    private final byte[][] held = new byte[BATCH][];
    private long last = -1;

    public Tickets(String parent) {
        prefix = parent + "/ticket-";
    }

    /** With at most 50 requests in flight, each name is known before its delete is sent. */
    public Script script() {
        byte[] path = Ops.path(prefix);
        return new Script(
                (n, out) -> {
                    if (n / BATCH % 2 == 0) {
                        Ops.createSequential(out, path, Value.SMALL);
                    } else {
                        Ops.delete(out, held[n % BATCH]);
                    }
                },
                (n, in) -> {
                    if (n / BATCH % 2 == 0) {
                        held[n % BATCH] = checked(in.readBytes());
                    }
                });
    }

    private byte[] checked(byte[] path) {
        var name = new String(path, UTF_8);
        if (name.length() != prefix.length() + DIGITS || !name.startsWith(prefix)) {
            throw new WrongReplyException("A sequential create of " + prefix + " made " + name);
        }
        long number = Long.parseLong(name, prefix.length(), name.length(), 10);
        if (number <= last) {
            throw new WrongReplyException(name + " came after number " + last);
        }
        last = number;
        return path;
    }
}
