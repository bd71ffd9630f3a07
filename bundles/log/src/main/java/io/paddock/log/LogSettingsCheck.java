package io.paddock.log;

import static java.util.Objects.requireNonNull;

import io.paddock.api.platform.InvalidSettingException;
import io.paddock.api.platform.SettingsCheck;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;

/** Refuses a level that does not exist, and a folder that cannot hold the log. */
@Component(configurationPolicy = ConfigurationPolicy.IGNORE)
public final class LogSettingsCheck implements SettingsCheck<LogSettings> {
    @Override
    public String pid() {
        return LogSettings.PID;
    }

    @Override
    public Class<LogSettings> type() {
        return LogSettings.class;
    }

    @Override
    public void check(LogSettings settings) {
        Levels.parse(settings.logLevel());
        try {
            LogOutput.folder(settings).ifPresent(LogSettingsCheck::requireWritable);
        } catch (InvalidPathException e) {
            throw new InvalidSettingException("logDir", e.getReason());
        }
    }

    private static void requireWritable(Path folder) {
        Path existing = folder;
        while (!Files.exists(existing)) {
            existing = requireNonNull(existing.getParent());
        }
        if (!Files.isDirectory(existing) || !Files.isWritable(existing)) {
            throw new InvalidSettingException("logDir", existing + " is not a folder that this user can write to");
        }
    }
}
