package io.paddock.itests.plugins.editions;

import io.paddock.api.storage.TransactionLog;
import io.paddock.api.storage.TransactionLogProvider;
import io.paddock.storage.file.FileLogProvider;
import java.io.IOException;
import java.nio.file.Path;
import org.osgi.service.component.annotations.Component;

/** The file log. It shows when it has been given a batch. */
@Component(service = TransactionLogProvider.class)
public final class WitnessedLog implements TransactionLogProvider {
    @Override
    public String name() {
        return "file";
    }

    @Override
    public TransactionLog open(Path directory) throws IOException {
        return Edition.witnessing(TransactionLog.class, new FileLogProvider().open(directory), "append");
    }
}
