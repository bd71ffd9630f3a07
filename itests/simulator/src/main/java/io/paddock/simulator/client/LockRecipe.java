package io.paddock.simulator.client;

import static java.util.Objects.requireNonNull;

import io.paddock.api.ErrorCode;
import io.paddock.protocol.OpCode;
import io.paddock.simulator.world.Milestone;
import io.paddock.simulator.world.Promise;
import io.paddock.wire.WireReader;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The usual lock: the lowest ephemeral node wins, and its client lets go when it loses its connection. */
final class LockRecipe {
    private static final String FOLDER = "/lock";
    private static final int SEQUENCE_DIGITS = 10;

    private record Hold(Line line, String path) {}

    private final Client client;
    private final List<LockRecipe> rivals;
    private @Nullable Call awaited;
    private @Nullable Hold hold;

    /** Adds itself to {@code rivals}. */
    LockRecipe(Client client, List<LockRecipe> rivals) {
        this.client = client;
        this.rivals = rivals;
        rivals.add(this);
    }

    /** Takes the next step towards the lock, or may release it. The client must be connected. */
    void advance() {
        if (hold != null && isHeld()) {
            if (client.world.oneIn(4)) {
                client.send(new Request.Write(new Operation.Delete(hold.path(), Operation.ANY_VERSION)));
                hold = null;
            }
        } else if (awaited == null || awaited.isOver()) {
            awaited = client.send(new Request.Read(OpCode.GET_CHILDREN2, FOLDER, true));
            awaited.then(this::listed);
        }
    }

    private boolean isHeld() {
        return hold != null && hold.line().equals(client.line()) && client.isConnected();
    }

    private void listed(Answer answer) {
        if (!client.isConnected()) {
            return;
        }
        if (answer.code() == ErrorCode.NO_NODE) {
            awaited = create(FOLDER, false);
            return;
        }
        String mine = Long.toHexString(client.sessionId()) + "-";
        List<String> queue = new WireReader(answer.body()).readList(WireReader::readString);
        queue.sort(Comparator.comparing(name -> name.substring(name.length() - SEQUENCE_DIGITS)));
        if (queue.stream().noneMatch(name -> name.startsWith(mine))) {
            awaited = create(FOLDER + "/" + mine, true);
        } else if (queue.get(0).startsWith(mine)) {
            take(FOLDER + "/" + queue.get(0));
        }
    }

    private void take(String path) {
        for (LockRecipe rival : rivals) {
            if (rival.isHeld()) {
                throw Promise.WARNED_BEFORE_EXPIRY.broken(client + " and " + rival.client + " both hold the lock");
            }
        }
        client.world.reached(Milestone.LOCK_TAKEN);
        hold = new Hold(requireNonNull(client.line()), path);
    }

    private Call create(String path, boolean queues) {
        return client.send(new Request.Write(
                new Operation.Create(path, client.auditor.newData(0), queues, queues, Operation.Create.OPEN)));
    }
}
