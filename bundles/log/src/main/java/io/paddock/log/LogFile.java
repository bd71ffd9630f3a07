package io.paddock.log;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.Appender;
import ch.qos.logback.core.Context;
import ch.qos.logback.core.encoder.Encoder;
import ch.qos.logback.core.rolling.RollingFileAppender;
import ch.qos.logback.core.rolling.SizeBasedTriggeringPolicy;
import ch.qos.logback.core.util.Duration;
import ch.qos.logback.core.util.FileSize;
import java.nio.file.Path;

/** A log file that rotates when it is full. */
record LogFile(Path path, long maxBytes, int kept) {
    static final String APPENDER = "paddock-file";

    /** An appender, which has not started if the file cannot be written. */
    Appender<ILoggingEvent> open(Context logback, Encoder<ILoggingEvent> encoder) {
        var trigger = new SizeBasedTriggeringPolicy<ILoggingEvent>();
        trigger.setContext(logback);
        trigger.setMaxFileSize(new FileSize(maxBytes));
        // By default the size is checked once a minute, in which a flood can fill a disk.
        trigger.setCheckIncrement(new Duration(0));
        trigger.start();

        var file = new RollingFileAppender<ILoggingEvent>();
        file.setContext(logback);
        file.setName(APPENDER);
        file.setFile(path.toString());
        file.setEncoder(encoder);
        file.setRollingPolicy(new NumberedFiles(path, kept));
        file.setTriggeringPolicy(trigger);
        file.start();
        return file;
    }
}
