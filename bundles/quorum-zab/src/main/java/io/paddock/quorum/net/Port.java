package io.paddock.quorum.net;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.netty.channel.Channel;
import io.paddock.quorum.membership.Endpoint;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One listening socket. It keeps trying, since a member's own name may resolve only some time after it starts. */
final class Port {
    private static final Logger LOG = LoggerFactory.getLogger(Port.class);
    private static final long RETRY_MILLIS = 500;
    private static final int TRIES_WHILE_IN_USE = 4;

    private final Endpoint endpoint;
    private final Sockets sockets;
    private final Consumer<Channel> accepted;
    private final MeshListener listener;
    private @Nullable Channel channel;
    private String lastProblem = "";
    private int triesWhileInUse;
    private boolean closed;

    Port(Endpoint endpoint, Sockets sockets, Consumer<Channel> accepted, MeshListener listener) {
        this.endpoint = endpoint;
        this.sockets = sockets;
        this.accepted = accepted;
        this.listener = listener;
    }

    void open() {
        if (closed) {
            return;
        }
        var binding = sockets.listen(endpoint, accepted);
        binding.addListener(done -> {
            if (!done.isSuccess()) {
                failed(Sockets.describe(done.cause()));
                return;
            }
            channel = binding.getNow();
            if (closed) {
                close();
            } else if (!lastProblem.isEmpty()) {
                LOG.info("Listening for peers on {}", endpoint);
            }
        });
    }

    private void failed(String problem) {
        if (problem.contains("in use") && ++triesWhileInUse == TRIES_WHILE_IN_USE) {
            listener.portTaken("The peer port " + endpoint + " is in use. Stop what holds it, or check that myid names"
                    + " this server's own server.N line.");
            return;
        }
        if (!problem.equals(lastProblem)) {
            lastProblem = problem;
            LOG.warn(
                    "Cannot listen for peers on {} yet: {}. If this lasts, check that myid names this server's own line,"
                            + " or set quorumListenOnAllIPs=true",
                    endpoint,
                    problem);
        }
        var unused = sockets.loop().schedule(this::open, RETRY_MILLIS, MILLISECONDS);
    }

    void close() {
        closed = true;
        if (channel != null) {
            Sockets.hangUp(channel);
        }
    }
}
