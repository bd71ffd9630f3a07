package io.paddock.log;

import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;

/** The keys of the log. */
@ObjectClassDefinition(name = "Log")
public @interface LogSettings {
    String PID = "paddock.log";

    @AttributeDefinition(
            description =
                    "The least severe messages logged: ERROR, WARN, INFO, DEBUG, TRACE or OFF. Loggers can follow, as in WARN,io.paddock.quorum=DEBUG.")
    String logLevel() default "INFO";

    @AttributeDefinition(
            description =
                    "The folder of paddock.log, which rotates at 20 MB and keeps 5 older files. Empty means <dataDir>/paddock/logs, and none means the console only.")
    String logDir() default "";

    @AttributeDefinition(description = "Where the server keeps its data, in a folder called paddock. Needs a restart.")
    String dataDir();
}
