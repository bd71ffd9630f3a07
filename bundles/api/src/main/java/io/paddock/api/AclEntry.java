package io.paddock.api;

/** Gives {@code permissions}, a sum of {@link Permission} bits, to whoever matches {@code id} under {@code scheme}. */
public record AclEntry(int permissions, String scheme, String id) {
    public boolean allows(Permission permission) {
        return (permissions & permission.bit()) != 0;
    }
}
