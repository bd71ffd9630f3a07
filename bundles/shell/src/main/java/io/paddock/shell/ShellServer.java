package io.paddock.shell;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.paddock.shell.command.Services;
import io.paddock.shell.link.ShellSocket;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.security.AccessController;
import java.security.PrivilegedAction;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import jdk.net.ExtendedSocketOptions;
import org.apache.felix.service.command.CommandProcessor;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Accepts shells on the socket. */
final class ShellServer {
    private static final Logger LOG = LoggerFactory.getLogger(ShellServer.class);
    private static final long DETACH_LIMIT_MILLIS = 5_000;

    private final ShellSocket address;
    private final ServerSocketChannel listener;
    private final Supplier<CommandProcessor> gogo;
    private final Services services;
    private final Map<Attachment, Thread> attached = new ConcurrentHashMap<>();
    private final Thread acceptor = unrelatedThread(this::accept);

    /** {@code gogo} is first asked when a shell attaches. */
    ShellServer(ShellSocket address, Supplier<CommandProcessor> gogo, Services services) throws IOException {
        this.address = address;
        this.gogo = gogo;
        this.services = services;
        listener = address.listen();
        acceptor.start();
    }

    /**
     * Before Java 24, a thread keeps alive the classes on its maker's stack, and those that its maker's thread keeps. A
     * shell that updates this bundle would so chain every revision to the next.
     */
    @SuppressWarnings("removal")
    private static Thread unrelatedThread(Runnable task) {
        return AccessController.doPrivileged(
                (PrivilegedAction<Thread>) () -> new Thread(null, task, "paddock-shell", 0, false));
    }

    private void accept() {
        while (listener.isOpen()) {
            try {
                attach(listener.accept());
            } catch (ClosedChannelException stopping) {
                return;
            } catch (IOException e) {
                LOG.warn("Cannot accept a shell: {}", e.toString());
                // Out of descriptors, most likely, which takes a while to pass.
                LockSupport.parkNanos(SECONDS.toNanos(1));
            }
        }
    }

    private void attach(SocketChannel socket) throws IOException {
        String user = socket.getOption(ExtendedSocketOptions.SO_PEERCRED).user().getName();
        var attachment = new Attachment(socket, user, gogo.get(), services);
        var thread = new Thread(
                () -> {
                    try {
                        attachment.serve();
                    } finally {
                        attached.remove(attachment);
                    }
                },
                "paddock-shell-input");
        attached.put(attachment, thread);
        thread.start();
    }

    void close() throws IOException, InterruptedException {
        listener.close();
        Files.deleteIfExists(address.path());
        acceptor.join(DETACH_LIMIT_MILLIS);
        attached.keySet().forEach(Attachment::hangUp);
        for (Thread thread : attached.values()) {
            thread.join(DETACH_LIMIT_MILLIS);
        }
    }
}
