package io.paddock.api.client;

import org.osgi.annotation.versioning.ConsumerType;

/** Is told of changes to nodes. */
@ConsumerType
@FunctionalInterface
public interface Watcher {
    void changed(WatchEvent event);
}
