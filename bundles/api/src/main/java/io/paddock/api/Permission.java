package io.paddock.api;

/** What an ACL entry can allow. */
public enum Permission {
    READ(1),
    WRITE(2),
    CREATE(4),
    DELETE(8),
    ADMIN(16);

    /** The bits of every permission. */
    public static final int ALL = 31;

    private final int bit;

    Permission(int bit) {
        this.bit = bit;
    }

    /** This permission's bit in {@link AclEntry#permissions}. */
    public int bit() {
        return bit;
    }
}
