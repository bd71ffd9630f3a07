package io.paddock.server;

import io.paddock.api.platform.InvalidSettingException;
import io.paddock.api.platform.SettingsCheck;
import io.paddock.internal.transport.Limit;
import io.paddock.server.acl.AuthPolicy;
import io.paddock.server.context.ServerSettings;
import io.paddock.server.limits.Limits;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/** Turns the declared keys into {@link ServerSettings}, refusing those that contradict each other. */
@Component(service = SettingsCheck.class)
public final class ServerConfigCheck implements SettingsCheck<ServerConfig> {
    private static final int UNSET = -1;

    @Override
    public String pid() {
        return ServerConfig.PID;
    }

    @Override
    public Class<ServerConfig> type() {
        return ServerConfig.class;
    }

    @Override
    public void check(ServerConfig config) {
        ServerSettings unused = settingsOf(config);
        Limits unusedLimits = limitsOf(config);
        AuthPolicy unusedPolicy = policyOf(config);
    }

    static AuthPolicy policyOf(ServerConfig config) {
        Set<String> required = Set.of();
        if (config.sessionRequireClientSASLAuth()) {
            required = Set.of(AuthPolicy.SASL);
        } else if (config.enforce_auth_enabled()) {
            required = Stream.of(config.enforce_auth_schemes().split(",", -1))
                    .map(String::strip)
                    .filter(scheme -> !scheme.isEmpty())
                    .collect(Collectors.toUnmodifiableSet());
            if (required.isEmpty()) {
                throw new InvalidSettingException(
                        "enforce.auth.enabled", "needs enforce.auth.schemes, such as sasl,x509");
            }
        }
        return new AuthPolicy(config.skipACL(), required, config.allowSaslFailedClients());
    }

    static Limits limitsOf(ServerConfig config) {
        return Limits.forHeap(Runtime.getRuntime().maxMemory())
                .with(Limit.SESSIONS, config.maxSessions())
                .with(Limit.REQUESTS_IN_FLIGHT, config.maxRequestsInFlight())
                .with(Limit.BYTES_IN_FLIGHT, config.maxBytesInFlight())
                .with(Limit.TOTAL_BYTES_IN_FLIGHT, config.maxTotalBytesInFlight())
                .with(Limit.TIME_SLICE, config.clientTimeSlice())
                .with(Limit.UNREAD_REPLIES, config.maxUnreadBytes())
                .with(Limit.MULTI_READ_SIZE, config.maxMultiReadBytes())
                .with(Limit.CONNECTION_MEMORY, config.maxConnectionMemory())
                .with(Limit.WATCHES, config.maxWatches())
                .with(Limit.IDENTITIES, config.maxIdentities())
                .with(Limit.ACL_ENTRIES, config.maxAclEntries())
                .with(Limit.PATH_DEPTH, config.maxPathDepth())
                .with(Limit.COMMIT_LAG, config.maxCommitLagBytes())
                .enforcingQuotas(config.enforceQuota());
    }

    static ServerSettings settingsOf(ServerConfig config) {
        int min = timeout("minSessionTimeout", config.minSessionTimeout(), 2L * config.tickTime());
        int max = timeout("maxSessionTimeout", config.maxSessionTimeout(), 20L * config.tickTime());
        if (min > max) {
            throw new InvalidSettingException(
                    config.minSessionTimeout() == UNSET ? "maxSessionTimeout" : "minSessionTimeout",
                    "the shortest session timeout, " + min + " ms, is above the longest, " + max + " ms");
        }
        return new ServerSettings(
                min,
                max,
                config.leaderTimeout(),
                config.linearizableReads(),
                config.leaderServes(),
                config.readonlymode_enabled(),
                config.extendedTypesEnabled(),
                config.localSessionsEnabled() && !config.localSessionsUpgradingEnabled(),
                words(config));
    }

    private static int timeout(String key, int configured, long byDefault) {
        if (configured == 0) {
            throw new InvalidSettingException(key, "a timeout of 0 would tell clients that their session has expired");
        }
        return configured == UNSET ? (int) Math.min(byDefault, Integer.MAX_VALUE) : configured;
    }

    private static Set<String> words(ServerConfig config) {
        // Read-only clients poll isro to find a server that can write.
        String always = config.readonlymode_enabled() ? "srvr,isro," : "srvr,";
        return Stream.of((always + config.$4lw_commands_whitelist()).split(",", -1))
                .map(word -> word.strip().toLowerCase(Locale.ROOT))
                .collect(Collectors.toUnmodifiableSet());
    }
}
