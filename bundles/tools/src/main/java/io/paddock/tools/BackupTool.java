package io.paddock.tools;

import io.paddock.api.offline.Invocation;
import io.paddock.api.replication.Snapshot;
import io.paddock.internal.offline.Backup;
import io.paddock.internal.offline.BackupFile;
import io.paddock.internal.offline.OfflineStorage;
import io.paddock.internal.offline.Progress;
import io.paddock.internal.offline.StateMachines;
import io.paddock.internal.offline.Tool;
import java.io.IOException;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** {@code paddock backup} for a server that cannot be asked: it reads the files. */
@Component
public final class BackupTool implements Tool {
    private final OfflineStorage storage;
    private final StateMachines machines;

    @Activate
    public BackupTool(@Reference OfflineStorage storage, @Reference StateMachines machines) {
        this.storage = storage;
        this.machines = machines;
    }

    @Override
    public String name() {
        return "backup";
    }

    @Override
    public int run(Invocation invocation) throws IOException {
        var file = new BackupFile(invocation.arguments().get(0));
        var progress = Progress.onStandardError();
        file.announce(file.write(out -> Backup.write(read(invocation.serverRuns(), progress), out, progress)));
        return 0;
    }

    private Snapshot read(boolean serverRuns, Progress progress) throws IOException {
        Snapshot state = Readings.read(storage, serverRuns, progress, data -> StoredState.of(data, machines))
                .snapshot();
        if (state.zxid() == 0) {
            throw new IOException("This server has no data yet, so there is nothing to back up.");
        }
        return state;
    }
}
