package io.paddock.shell.command;

import io.paddock.api.ErrorCode;
import io.paddock.api.RefusedException;
import io.paddock.api.client.Client;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;

/** Keeps many writes in flight, and stops at the first refusal. A node that is gone meanwhile is none. */
final class Writes {
    static final int WINDOW = 1000;

    private final Queue<CompletableFuture<?>> inFlight = new ArrayDeque<>();
    private final int window;
    private long done;

    Writes(int window) {
        this.window = window;
    }

    void add(CompletableFuture<?> write) throws RefusedException, InterruptedException {
        inFlight.add(write);
        awaitAllBut(window - 1);
    }

    /** Returns how many have succeeded. */
    long finish() throws RefusedException, InterruptedException {
        awaitAllBut(0);
        return done;
    }

    private void awaitAllBut(int count) throws RefusedException, InterruptedException {
        while (inFlight.size() > count) {
            try {
                Client.await(inFlight.remove());
                done++;
            } catch (RefusedException e) {
                if (e.code() != ErrorCode.NO_NODE) {
                    throw e;
                }
            }
        }
    }
}
