package io.paddock.quorum;

import java.lang.reflect.Proxy;
import java.util.Map;

/** Settings as the component runtime would deliver them. */
final class Configs {
    private Configs() {}

    static QuorumConfig of(Map<String, Object> values) {
        return (QuorumConfig) Proxy.newProxyInstance(
                QuorumConfig.class.getClassLoader(),
                new Class<?>[] {QuorumConfig.class},
                (proxy, method, arguments) -> values.getOrDefault(method.getName(), method.getDefaultValue()));
    }
}
