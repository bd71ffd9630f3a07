package io.paddock.storage.file;

import io.paddock.api.storage.TransactionLog;
import io.paddock.api.storage.TransactionLogProvider;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.metatype.annotations.Designate;

/** Offers {@code transactionLog=file}. */
@Component(
        service = TransactionLogProvider.class,
        configurationPid = "paddock.filelog",
        configurationPolicy = ConfigurationPolicy.REQUIRE)
@Designate(ocd = FileLogConfig.class)
public final class FileLogProvider implements TransactionLogProvider {
    private volatile Function<Path, SegmentSize> sizes;
    private volatile boolean forceSync = true;

    public FileLogProvider() {
        sizes = fitting(SegmentSize.USUAL);
    }

    /** Makes logs that begin a new segment when the last has reached {@code segmentBytes}, whatever the disk. */
    public FileLogProvider(long segmentBytes) {
        sizes = directory -> new SegmentSize(segmentBytes, SegmentSize.MOST_PADDING);
    }

    @Activate
    @Modified
    void configure(FileLogConfig config) {
        sizes = fitting(SegmentSize.of(config));
        forceSync = config.forceSync();
    }

    private static Function<Path, SegmentSize> fitting(SegmentSize wanted) {
        return directory -> wanted.within(directory.toFile().getUsableSpace());
    }

    @Override
    public String name() {
        return "file";
    }

    @Override
    public TransactionLog open(Path directory) throws IOException {
        Folders.settle(directory);
        boolean suits = DirectIo.suits(directory);
        // Without syncs, writes need not wait for the disk at all.
        return logIn(directory, () -> suits && forceSync);
    }

    @Override
    public Optional<TransactionLog> openToRead(Path directory) throws IOException {
        return Optional.of(logIn(directory, () -> false));
    }

    private TransactionLog logIn(Path directory, BooleanSupplier direct) throws IOException {
        return new FileLog(new Segments(directory), () -> sizes.apply(directory), direct);
    }
}
