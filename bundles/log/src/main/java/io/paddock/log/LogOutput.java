package io.paddock.log;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.OutputStreamAppender;
import io.paddock.api.Printable;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.metatype.annotations.Designate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps logback's levels and its file in step with the settings. The file outlives it, to record the stop. */
@Component(
        service = {},
        configurationPid = LogSettings.PID,
        configurationPolicy = ConfigurationPolicy.REQUIRE)
@Designate(ocd = LogSettings.class)
public final class LogOutput {
    private static final String CONSOLE = "paddock-console";

    private final LoggerContext logback = (LoggerContext) LoggerFactory.getILoggerFactory();
    private final ch.qos.logback.classic.Logger root = logback.getLogger(Logger.ROOT_LOGGER_NAME);
    private final Executor auditSyncs = LateSync.afterASecond();
    private Map<String, Level> levels = Map.of();

    static Optional<Path> folder(LogSettings settings) {
        if (settings.logDir().equalsIgnoreCase("none")) {
            return Optional.empty();
        }
        Path folder = settings.logDir().isEmpty()
                ? Path.of(settings.dataDir(), "paddock", "logs")
                : Path.of(settings.logDir());
        return Optional.of(folder.toAbsolutePath());
    }

    @Activate
    @Modified
    void configure(LogSettings settings) {
        // The launcher's console is absent when the operator has given logback a configuration file of their own.
        if (root.getAppender(CONSOLE) instanceof OutputStreamAppender<ILoggingEvent> console) {
            setLevels(Levels.parse(settings.logLevel()));
            var previous = root.getAppender(LogFile.APPENDER);
            if (previous != null) {
                root.detachAppender(previous);
                previous.stop();
            }
            folder(settings).ifPresent(folder -> open(folder, console));
            AuditFile.route(logback, folder(settings), console.getEncoder(), auditSyncs);
        }
    }

    private void setLevels(Map<String, Level> next) {
        levels.keySet().stream()
                .filter(name -> !next.containsKey(name))
                .forEach(name -> logback.getLogger(name).setLevel(null));
        next.forEach((name, level) -> logback.getLogger(name).setLevel(level));
        levels = next;
    }

    private void open(Path folder, OutputStreamAppender<ILoggingEvent> console) {
        Path path = folder.resolve("paddock.log");
        var file = new LogFile(path, 20 << 20, 5).open(logback, console.getEncoder());
        if (file.isStarted()) {
            root.addAppender(file);
        } else {
            logback.getLogger(LogOutput.class)
                    .warn("Cannot write {}, so the log goes to the console only", Printable.of(path.toString()));
        }
    }
}
