package io.paddock.tools;

import io.paddock.api.replication.StateMachine;
import io.paddock.internal.offline.OfflineStorage;
import io.paddock.internal.offline.StateMachines;
import io.paddock.tree.TreeSnapshot;
import java.io.IOException;

/**
 * What a server's files hold, the end of the log included: after a crash, acknowledged writes are there.
 *
 * @param committedZxid how far the files themselves say that it is committed
 */
record StoredState(TreeSnapshot snapshot, long committedZxid, OfflineStorage.Contents contents) {
    static StoredState of(OfflineStorage.Reader data, StateMachines machines) throws IOException {
        StateMachine machine = machines.create();
        OfflineStorage.Contents contents = data.recover(machine);
        long committed = machine.snapshot().zxid();
        machine.commit(Long.MAX_VALUE);
        return new StoredState((TreeSnapshot) machine.snapshot(), committed, contents);
    }
}
