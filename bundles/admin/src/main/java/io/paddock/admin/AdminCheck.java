package io.paddock.admin;

import io.paddock.admin.http.Route;
import io.paddock.api.platform.InvalidSettingException;
import io.paddock.api.platform.SettingsCheck;
import org.osgi.service.component.annotations.Component;

/** Refuses admin settings that cannot be used. */
@Component(service = SettingsCheck.class)
public final class AdminCheck implements SettingsCheck<AdminConfig> {
    @Override
    public String pid() {
        return AdminConfig.PID;
    }

    @Override
    public Class<AdminConfig> type() {
        return AdminConfig.class;
    }

    @Override
    public void check(AdminConfig settings) {
        String prefix = commandPrefix(settings);
        if (!prefix.startsWith("/") || prefix.equals(Site.METRICS) || prefix.equals(Site.HEALTH)) {
            throw new InvalidSettingException(
                    "admin.commandURL", "it must be a path of its own that begins with a slash, such as /commands");
        }
    }

    static String commandPrefix(AdminConfig settings) {
        return Route.withoutFinalSlash(settings.admin_commandURL());
    }
}
