package io.paddock.client.remote;

import io.paddock.client.session.Daemons;
import io.paddock.client.session.Dialer;
import io.paddock.wire.WireReader;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;

/** One connection, with a thread that connects and reads and another that writes, so that the loop never blocks. */
final class SocketLine implements Dialer.Line {
    private static final int MAX_REPLY_BYTES = 64 << 20;
    private static final int FRAMES_AHEAD = 64;

    private final InetSocketAddress server;
    private final Executor loop;
    private final Dialer.Listener listener;
    private final Consumer<String> failed;
    private final BlockingQueue<byte[]> unwritten = new LinkedBlockingQueue<>();
    private final Semaphore room = new Semaphore(FRAMES_AHEAD);
    // The socket below any TLS: closing that one cannot block.
    private volatile Socket raw = new Socket(Proxy.NO_PROXY);
    private volatile boolean hungUp;
    private boolean held;
    private int withheldFrames;

    SocketLine(InetSocketAddress server, Executor loop, Dialer.Listener listener, Consumer<String> failed) {
        this.server = server;
        this.loop = loop;
        this.listener = listener;
        this.failed = failed;
    }

    /** {@code patienceMillis} is for the connection, and again for the first answer. */
    void open(Transport transport, int patienceMillis) {
        Daemons.of("paddock-remote-reader", () -> converse(transport, patienceMillis))
                .start();
    }

    @Override
    public void send(byte[] frame) {
        unwritten.add(frame);
    }

    @Override
    public void hold(boolean hold) {
        held = hold;
        makeRoom();
    }

    private void makeRoom() {
        if (!held) {
            room.release(withheldFrames);
            withheldFrames = 0;
        }
    }

    @Override
    public void hangUp() {
        hungUp = true;
        room.release();
        closeSocket();
    }

    private void converse(Transport transport, int patienceMillis) {
        Thread writer = null;
        try {
            connect(patienceMillis);
            Socket socket = transport.over(raw, server.getHostString());
            var out = new BufferedOutputStream(socket.getOutputStream());
            writer = Daemons.of("paddock-remote-writer", () -> write(out));
            writer.start();
            read(new DataInputStream(new BufferedInputStream(socket.getInputStream())));
        } catch (IOException e) {
            if (!hungUp) {
                String how = e instanceof EOFException ? "the server hung up" : e.toString();
                failed.accept(server.getHostString() + ":" + server.getPort() + ": " + how);
            }
        } finally {
            closeSocket();
            if (writer != null) {
                writer.interrupt();
            }
            post(listener::lost);
        }
    }

    /** A name may stand for several servers, or for both of one's addresses. */
    private void connect(int patienceMillis) throws IOException {
        List<InetAddress> addresses = Arrays.asList(InetAddress.getAllByName(server.getHostString()));
        Collections.shuffle(addresses);
        for (Iterator<InetAddress> left = addresses.iterator(); !hungUp; raw = new Socket(Proxy.NO_PROXY)) {
            try {
                raw.connect(new InetSocketAddress(left.next(), server.getPort()), patienceMillis);
                break;
            } catch (IOException e) {
                closeSocket();
                if (!left.hasNext()) {
                    throw e;
                }
            }
        }
        if (hungUp) {
            throw new EOFException();
        }
        raw.setTcpNoDelay(true);
        raw.setSoTimeout(patienceMillis);
    }

    private void read(DataInputStream in) throws IOException {
        for (boolean first = true; !hungUp; first = false) {
            int length = in.readInt();
            if (length < 0 || length > MAX_REPLY_BYTES) {
                throw new IOException("it does not speak ZooKeeper's protocol, or sent a reply of over 64 MiB");
            }
            byte[] frame = new byte[length];
            in.readFully(frame);
            if (first) {
                // From here on the session notices silence.
                raw.setSoTimeout(0);
            }
            room.acquireUninterruptibly();
            post(() -> {
                withheldFrames++;
                makeRoom();
                listener.received(new WireReader(frame, 0, length));
            });
        }
    }

    private void write(OutputStream out) {
        try {
            while (true) {
                out.write(unwritten.take());
                if (unwritten.isEmpty()) {
                    out.flush();
                }
            }
        } catch (IOException | InterruptedException over) {
            // The reader meets the same end, and reports it.
        }
    }

    private void post(Runnable news) {
        loop.execute(() -> {
            if (!hungUp) {
                news.run();
            }
        });
    }

    private void closeSocket() {
        try {
            raw.close();
        } catch (IOException e) {
            // It is of no more use either way.
        }
    }
}
