package io.paddock.migration;

import io.paddock.api.Printable;
import io.paddock.api.offline.Invocation;
import io.paddock.api.replication.Standing;
import io.paddock.api.replication.StateMachine;
import io.paddock.internal.offline.OfflineStorage;
import io.paddock.internal.offline.Progress;
import io.paddock.internal.offline.StateMachines;
import io.paddock.internal.offline.Tool;
import io.paddock.migration.format.DataFiles;
import java.io.IOException;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** {@code paddock export}. */
@Component
public final class ExportTool implements Tool {
    private final OfflineStorage storage;
    private final StateMachines machines;

    @Activate
    public ExportTool(@Reference OfflineStorage storage, @Reference StateMachines machines) {
        this.storage = storage;
        this.machines = machines;
    }

    @Override
    public String name() {
        return "export";
    }

    @Override
    public int run(Invocation invocation) throws IOException {
        StateMachine machine = machines.create();
        Standing standing;
        try (OfflineStorage.Reader data = storage.reader(false, Progress.onStandardError())) {
            standing = data.recover(machine).standing();
        }
        new Handback(DataFiles.in(storage.directories()))
                .run(machine, standing)
                .forEach(line -> invocation.out().println(Printable.of(line)));
        return 0;
    }
}
