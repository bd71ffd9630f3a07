package io.paddock.benchmark.wire;

import io.paddock.wire.WireReader;
import io.paddock.wire.WireWriter;

/**
 * What one session asks, and what it must be told. Each half is called with 0, 1, 2 and so on, perhaps on a thread of
 * its own.
 *
 * @param request writes the opcode and body of a request
 * @param check reads the body of its successful reply
 */
public record Script(Step<WireWriter> request, Step<WireReader> check) {
    /** Handles message number {@code n}. */
    public interface Step<T> {
        void take(int n, T message);
    }
}
