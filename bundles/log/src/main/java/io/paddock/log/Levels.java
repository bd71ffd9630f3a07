package io.paddock.log;

import ch.qos.logback.classic.Level;
import io.paddock.api.platform.InvalidSettingException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.slf4j.Logger;

/** Reads {@code logLevel}. */
final class Levels {
    /** The logger whose level DEBUG and TRACE set, since the libraries' detail would drown Paddock's. */
    private static final String OWN = "io.paddock";

    private Levels() {}

    /** The level of each logger that the setting names. */
    static Map<String, Level> parse(String setting) {
        var levels = new LinkedHashMap<String, Level>();
        levels.put(Logger.ROOT_LOGGER_NAME, Level.INFO);
        for (String item : setting.split(",", -1)) {
            int equals = item.indexOf('=');
            Level level = Level.toLevel(item.substring(equals + 1), null);
            if (level == null) {
                throw new InvalidSettingException("logLevel", "a level must be ERROR, WARN, INFO, DEBUG, TRACE or OFF");
            }
            if (equals >= 0) {
                levels.put(item.substring(0, equals).strip(), level);
            } else {
                levels.put(level.isGreaterOrEqual(Level.INFO) ? Logger.ROOT_LOGGER_NAME : OWN, level);
            }
        }
        return levels;
    }
}
