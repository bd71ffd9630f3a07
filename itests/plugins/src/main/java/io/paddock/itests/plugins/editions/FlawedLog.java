package io.paddock.itests.plugins.editions;

import io.paddock.api.storage.TransactionLog;
import io.paddock.api.storage.TransactionLogProvider;
import io.paddock.storage.file.FileLogProvider;
import java.io.IOException;
import java.nio.file.Path;
import org.osgi.service.component.annotations.Component;

/** A file log that throws what its {@code Flaw} header names, or else finds nothing of what it holds. */
@Component(service = TransactionLogProvider.class)
public final class FlawedLog implements TransactionLogProvider {
    @Override
    public String name() {
        return "file";
    }

    @Override
    public TransactionLog open(Path directory) throws IOException {
        Throwables.throwIfNamed(Edition.header("Flaw"));
        return Edition.intercepting(TransactionLog.class, new FileLogProvider().open(directory), "read", read -> null);
    }
}
