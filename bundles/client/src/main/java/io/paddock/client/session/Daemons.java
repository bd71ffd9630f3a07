package io.paddock.client.session;

/** Threads that keep no process alive. */
public final class Daemons {
    private Daemons() {}

    public static Thread of(String name, Runnable task) {
        var thread = new Thread(task, name);
        thread.setDaemon(true);
        return thread;
    }
}
