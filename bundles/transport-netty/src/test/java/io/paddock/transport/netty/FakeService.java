package io.paddock.transport.netty;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.paddock.api.acl.Peer;
import io.paddock.internal.transport.ClientService;
import io.paddock.internal.transport.Lane;
import io.paddock.internal.transport.LimitCounts;
import io.paddock.internal.transport.Link;
import io.paddock.internal.transport.Receiver;
import io.paddock.internal.transport.Word;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;

/** A server whose answer to each frame is set by the test. By default it echoes. */
final class FakeService implements ClientService {
    private final LimitCounts limitCounts = new LimitCounts();
    /** One accepted link. It notes any call that breaks the receiver's contract. */
    final class Client implements Receiver {
        final Link link;
        final Executor loop;
        final BlockingQueue<byte[]> frames = new LinkedBlockingQueue<>();
        final Semaphore drains = new Semaphore(0);
        final CompletableFuture<Void> closed = new CompletableFuture<>();
        private boolean inCall;

        Client(Link link, Executor loop) {
            this.link = link;
            this.loop = loop;
        }

        /** Runs {@code action} on the link's loop, and waits for it. */
        <T> T call(Function<Link, T> action) {
            return CompletableFuture.supplyAsync(
                            () -> {
                                enter();
                                try {
                                    return action.apply(link);
                                } finally {
                                    inCall = false;
                                }
                            },
                            loop)
                    .join();
        }

        void run(Consumer<Link> action) {
            call(link -> {
                action.accept(link);
                return true;
            });
        }

        @Override
        public void frame(byte[] bytes, int offset, int length) {
            enter();
            byte[] frame = Arrays.copyOfRange(bytes, offset, offset + length);
            frames.add(frame);
            try {
                onFrame.accept(link, frame);
            } finally {
                inCall = false;
            }
        }

        @Override
        public void drained() {
            enter();
            inCall = false;
            drains.release();
        }

        @Override
        public void closed() {
            enter();
            inCall = false;
            closed.complete(null);
        }

        private void enter() {
            if (inCall) {
                violations.add("re-entered");
            }
            if (closed.isDone()) {
                violations.add("called after closed()");
            }
            inCall = true;
        }
    }

    final BlockingQueue<Client> clients = new LinkedBlockingQueue<>();
    final List<String> violations = new CopyOnWriteArrayList<>();
    final Semaphore ticks = new Semaphore(0);
    final AtomicInteger openPorts = new AtomicInteger();
    final AtomicInteger openLanes = new AtomicInteger();
    volatile BiConsumer<Link, byte[]> onFrame = FakeService::echo;
    volatile Consumer<Optional<InetSocketAddress>> memberListener;

    static void echo(Link link, byte[] body) {
        byte[] frame = framed(body);
        link.write(frame, 0, frame.length);
        link.flush();
    }

    static byte[] framed(byte[] body) {
        return ByteBuffer.allocate(4 + body.length)
                .putInt(body.length)
                .put(body)
                .array();
    }

    @Override
    public void portOpened() {
        openPorts.incrementAndGet();
    }

    @Override
    public void portClosed() {
        openPorts.decrementAndGet();
    }

    @Override
    public LimitCounts limitCounts() {
        return limitCounts;
    }

    @Override
    public Lane openLane(Executor loop) {
        openLanes.incrementAndGet();
        return new Lane() {
            @Override
            public Receiver accept(Link link) {
                var client = new Client(link, loop);
                clients.add(client);
                return client;
            }

            @Override
            public void tick() {
                ticks.release();
            }

            @Override
            public void close() {
                openLanes.decrementAndGet();
            }
        };
    }

    @Override
    public Optional<Word> word(String name) {
        return switch (name) {
            case "ruok" -> Optional.of(new Late(0, "imok"));
            case "stmk" -> Optional.of(new Late(8, "got "));
            case "dump" -> Optional.of(new Late(0, "x".repeat(8_000_000)));
            default -> Optional.empty();
        };
    }

    @Override
    public void followMemberAddress(Consumer<Optional<InetSocketAddress>> listener) {
        memberListener = listener;
    }

    /** Answers from another thread, a little later, with its text and then its argument. */
    private record Late(int argumentBytes, String text) implements Word {
        @Override
        public CompletableFuture<byte[]> answer(Peer asker, byte[] argument) {
            return CompletableFuture.supplyAsync(
                    () -> (text + new String(argument, UTF_8)).getBytes(UTF_8),
                    CompletableFuture.delayedExecutor(10, TimeUnit.MILLISECONDS));
        }
    }
}
