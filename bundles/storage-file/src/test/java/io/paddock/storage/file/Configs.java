package io.paddock.storage.file;

import java.lang.reflect.Proxy;
import java.util.Map;

final class Configs {
    private Configs() {}

    /** The defaults, but for some attributes. */
    static <C> C with(Class<C> type, Map<String, Object> values) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(),
                new Class<?>[] {type},
                (proxy, method, none) -> values.getOrDefault(method.getName(), method.getDefaultValue())));
    }

    static FileSnapshotProvider compressing(String method) {
        var provider = new FileSnapshotProvider();
        provider.configure(with(FileSnapshotConfig.class, Map.of("snapshot_compression_method", method)));
        return provider;
    }
}
