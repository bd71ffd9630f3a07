package io.paddock.log;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.Appender;
import ch.qos.logback.core.AppenderBase;
import ch.qos.logback.core.encoder.Encoder;
import io.paddock.api.admin.Audit;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Gives the audit log a file of its own, which is made when the first line comes. */
final class AuditFile extends AppenderBase<ILoggingEvent> {
    private static final int MAX_BYTES = 100 << 20;
    private static final int KEPT = 10;

    private final LogFile file;
    private final Encoder<ILoggingEvent> encoder;
    private final Logger otherwise;
    private final LateSync sync;
    private @Nullable Appender<ILoggingEvent> opened;

    private AuditFile(LogFile file, Encoder<ILoggingEvent> encoder, Logger otherwise, Executor later) {
        this.sync = new LateSync(file.path(), later);
        this.file = file;
        this.encoder = encoder;
        this.otherwise = otherwise;
    }

    /** Without a folder the lines go to the console. The server's log level never silences them. */
    static void route(LoggerContext logback, Optional<Path> folder, Encoder<ILoggingEvent> encoder, Executor later) {
        Logger audit = logback.getLogger(Audit.LOGGER);
        audit.setLevel(Level.INFO);
        // While there is no file, lines go to the server's log rather than nowhere.
        audit.setAdditive(true);
        audit.detachAndStopAllAppenders();
        if (folder.isPresent()) {
            var appender = new AuditFile(
                    new LogFile(folder.get().resolve("zookeeper_audit.log"), MAX_BYTES, KEPT),
                    encoder,
                    logback.getLogger(Logger.ROOT_LOGGER_NAME),
                    later);
            appender.setContext(logback);
            appender.start();
            audit.addAppender(appender);
            audit.setAdditive(false);
        }
    }

    @Override
    protected void append(ILoggingEvent event) {
        if (opened == null) {
            opened = file.open(getContext(), encoder);
        }
        if (opened.isStarted()) {
            opened.doAppend(event);
            sync.written();
        } else {
            otherwise.callAppenders(event);
        }
    }

    @Override
    public synchronized void stop() {
        super.stop();
        if (opened != null) {
            opened.stop();
        }
    }
}
