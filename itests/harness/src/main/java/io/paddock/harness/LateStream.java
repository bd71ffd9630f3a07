package io.paddock.harness;

import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Passes on each write after a fixed time, without holding up the next, as a long cable does. */
final class LateStream extends OutputStream {
    private final OutputStream out;
    private final long delayNanos;
    private final ExecutorService courier = Executors.newSingleThreadExecutor();
    private volatile @Nullable IOException failure;

    LateStream(OutputStream out, Duration delay) {
        this.out = out;
        delayNanos = delay.toNanos();
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value});
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        if (failure != null) {
            throw new IOException(failure);
        }
        long due = System.nanoTime() + delayNanos;
        byte[] copy = Arrays.copyOfRange(bytes, offset, offset + length);
        courier.execute(() -> deliver(copy, due));
    }

    private void deliver(byte[] bytes, long due) {
        while (due - System.nanoTime() > 0) {
            LockSupport.parkNanos(due - System.nanoTime());
        }
        try {
            out.write(bytes);
        } catch (IOException e) {
            failure = e;
        }
    }

    /** Waits for what is on its way. */
    @Override
    public void close() throws IOException {
        CompletableFuture.runAsync(courier::shutdown, courier).join();
        out.close();
    }
}
