package io.paddock.journal.directory;

import java.io.IOException;
import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;

/** Ties a log to its data directory by a random id. Zxids cannot: another server's log has the same ones. */
public final class Pairing {
    private final Label data;
    private final Label log;

    public Pairing(Layout layout) {
        data = new ProviderFolder(layout.snapshots()).id();
        log = new ProviderFolder(layout.log()).id();
    }

    public void check() throws IOException {
        String dataId = data.read();
        String logId = log.read();
        if (dataId != null && logId != null && !dataId.equals(logId)) {
            throw new IOException("The log is another server's: " + log.file() + " differs from " + data.file()
                    + ". Set dataDir and dataLogDir to the two directories of one server.");
        }
    }

    /** Pairs the directories, once recovery has accepted them. */
    public void record() throws IOException {
        String known = data.read();
        String id = known != null
                ? known
                : HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
        // In this order, a crash between the two cannot leave ids that differ.
        log.write(id);
        data.write(id);
    }
}
