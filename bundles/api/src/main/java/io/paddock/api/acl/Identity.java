package io.paddock.api.acl;

import static java.util.Objects.requireNonNull;

import java.util.Map;

/**
 * Who a connection has proved to be. It is a plain value: it travels to the leader with each write, and outlives an
 * update of the bundle that made it.
 *
 * @param attributes whatever else the provider needs at a check, such as groups or an expiry time
 */
public record Identity(String scheme, String id, Map<String, String> attributes) {
    /** Passes every check. A provider hands it out, beside its own identity, to a super user. */
    public static final Identity SUPER = new Identity("super", "");

    public Identity {
        requireNonNull(scheme, "scheme");
        requireNonNull(id, "id");
        attributes = Map.copyOf(attributes);
    }

    public Identity(String scheme, String id) {
        this(scheme, id, Map.of());
    }
}
