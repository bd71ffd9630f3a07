package io.paddock.launcher.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.LayoutBase;
import ch.qos.logback.core.OutputStreamAppender;
import ch.qos.logback.core.encoder.LayoutWrappingEncoder;
import ch.qos.logback.core.filter.Filter;
import ch.qos.logback.core.spi.ContextAwareBase;
import ch.qos.logback.core.spi.FilterReply;
import io.paddock.api.Printable;
import io.paddock.features.catalog.ToolCall;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.StringJoiner;
import org.slf4j.Logger;

/** Sets logback up in code, which starts much sooner than its XML does. The log bundle adds levels and the file. */
public final class ConsoleLogging extends ContextAwareBase implements Configurator {
    /** The environment variable by which {@code start} tells a server that its console is a file. */
    public static final String BACKGROUND = "PADDOCK_BACKGROUND";

    private static volatile boolean started;

    static void serverHasStarted() {
        started = true;
    }

    @Override
    public ExecutionStatus configure(LoggerContext logback) {
        if (System.getProperty("logback.configurationFile") != null) {
            return ExecutionStatus.INVOKE_NEXT_IF_ANY;
        }
        var encoder = new LayoutWrappingEncoder<ILoggingEvent>();
        encoder.setContext(logback);
        encoder.setLayout(new Line());
        encoder.setCharset(UTF_8);
        encoder.start();

        // It keeps today's stream, as the shell swaps System.out for that of whoever runs a command.
        var console = new OutputStreamAppender<ILoggingEvent>();
        console.setContext(logback);
        // The log bundle goes by the name, so a tool gets no log file and keeps its level.
        boolean tool = ToolCall.current().isPresent();
        console.setName(tool ? "paddock-tool" : "paddock-console");
        console.setEncoder(encoder);
        console.setOutputStream(tool ? System.err : System.out);
        console.start();

        var root = logback.getLogger(Logger.ROOT_LOGGER_NAME);
        root.setLevel(tool ? Level.WARN : Level.INFO);
        root.addAppender(console);
        if (System.getenv(BACKGROUND) != null) {
            // That file does not rotate, so once the server is up it gets only what the log file cannot.
            console.addFilter(new Filter<>() {
                @Override
                public FilterReply decide(ILoggingEvent event) {
                    return started && root.getAppender("paddock-file") != null ? FilterReply.DENY : FilterReply.NEUTRAL;
                }
            });
        }
        return ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
    }

    static final class Line extends LayoutBase<ILoggingEvent> {
        private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern(
                        "uuuu-MM-dd'T'HH:mm:ss.SSSXXX", Locale.ROOT)
                .withZone(ZoneId.systemDefault());

        @Override
        public String doLayout(ILoggingEvent event) {
            String logger = event.getLoggerName();
            var line = new StringBuilder(TIME.format(event.getInstant()))
                    .append(' ')
                    .append(event.getLevel())
                    .append(" [")
                    .append(logger, logger.lastIndexOf('.') + 1, logger.length())
                    .append("] ")
                    .append(contained(String.valueOf(event.getFormattedMessage())))
                    .append('\n');
            if (event.getThrowableProxy() != null) {
                line.append('\t')
                        .append(contained(ThrowableProxyUtil.asString(event.getThrowableProxy())))
                        .append('\n');
            }
            return line.toString();
        }

        /**
         * Libraries, plug-ins and exceptions quote what clients send. So only an event's first line starts at the margin,
         * and no control code but the tab gets through.
         */
        private static String contained(String text) {
            var safe = new StringJoiner("\n\t");
            for (String line : text.stripTrailing().split("\n", -1)) {
                var fields = new StringJoiner("\t");
                for (String field : line.split("\t", -1)) {
                    fields.add(Printable.of(field));
                }
                safe.add(fields.toString());
            }
            return safe.toString();
        }
    }
}
