package com.example.tokens;

import io.paddock.api.platform.InvalidSettingException;
import io.paddock.api.platform.SettingsCheck;
import org.osgi.service.component.annotations.Component;

/** Refuses an edit that sets a weak secret, before any of the edit applies. */
@Component(service = SettingsCheck.class)
public final class TokenCheck implements SettingsCheck<TokenConfig> {
    @Override
    public String pid() {
        return TokenConfig.PID;
    }

    @Override
    public Class<TokenConfig> type() {
        return TokenConfig.class;
    }

    @Override
    public void check(TokenConfig settings) {
        if (!Signer.isStrong(settings.tokens_secret())) {
            throw new InvalidSettingException("tokens.secret", Signer.SECRET_RULE);
        }
    }
}
