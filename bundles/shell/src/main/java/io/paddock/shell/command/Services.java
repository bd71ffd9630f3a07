package io.paddock.shell.command;

import java.util.Optional;

/** The server's services, which come and go with their bundles. */
@FunctionalInterface
public interface Services {
    <T> Optional<T> find(Class<T> type);

    default <T> T get(Class<T> type) {
        return find(type)
                .orElseThrow(() -> new CommandFailure(
                        "No bundle offers the " + type.getSimpleName() + " service now. lb shows which are active"));
    }
}
