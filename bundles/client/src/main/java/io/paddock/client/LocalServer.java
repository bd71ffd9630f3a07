package io.paddock.client;

import io.paddock.api.acl.Identity;
import io.paddock.client.session.Dialer;
import io.paddock.client.session.Loop;
import io.paddock.internal.transport.ClientService;
import io.paddock.internal.transport.Lane;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** The loop of the in-process clients, and their lane. A lane follows every commit, so it is open only while in use. */
final class LocalServer implements AutoCloseable {
    private final Loop loop = new Loop("paddock-clients");
    private volatile @Nullable ClientService service;
    private volatile int requestLimit;
    private @Nullable OpenLane open;

    Loop loop() {
        return loop;
    }

    void limitRequests(int bytes) {
        requestLimit = bytes;
    }

    /** Moves the clients to {@code next}, and returns once the earlier server is no longer in use. */
    void use(@Nullable ClientService next) {
        boolean wasInUse = service != null;
        service = next;
        if (wasInUse) {
            loop.runAndWait(this::closeLane);
        }
    }

    Dialer dialer(List<Identity> identities) {
        return new Dialer() {
            @Override
            public Optional<Line> dial(Listener listener) {
                ClientService server = service;
                if (open == null && server != null) {
                    open = new OpenLane(server);
                }
                return Optional.ofNullable(open).map(lane -> lane.connect(identities, listener));
            }

            @Override
            public int requestLimit() {
                return requestLimit;
            }
        };
    }

    private void closeLane() {
        if (open != null) {
            open.ticks.cancel(false);
            open.lane.close();
            open = null;
        }
    }

    /** Call it once every client has ended. */
    @Override
    public void close() {
        use(null);
        loop.stop();
    }

    private final class OpenLane {
        private final Lane lane;
        private final Future<?> ticks;
        private int links;

        OpenLane(ClientService server) {
            lane = server.openLane(loop);
            ticks = loop.every(Lane.TICK_MILLIS, () -> loop.execute(lane::tick));
        }

        Dialer.Line connect(List<Identity> identities, Dialer.Listener listener) {
            links++;
            var link = new MemoryLink(loop, identities, listener, () -> {
                if (--links == 0 && equals(open)) {
                    closeLane();
                }
            });
            link.join(lane);
            return link;
        }
    }
}
