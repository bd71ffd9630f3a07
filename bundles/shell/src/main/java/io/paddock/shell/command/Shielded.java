package io.paddock.shell.command;

import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;

/**
 * Runs a change to the server where Ctrl-C cannot reach it. An interrupt closes any file channel that its thread is
 * using, and could leave a bundle half started. Ctrl-C ends only the waiting.
 */
public final class Shielded {
    private Shielded() {}

    public static <T> T call(Callable<T> change) throws Exception {
        var task = new FutureTask<>(change);
        new Thread(task, "paddock-shell-change").start();
        try {
            return task.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof Exception cause ? cause : e;
        }
    }

    static void run(Runnable change) throws Exception {
        call(Executors.callable(change));
    }
}
