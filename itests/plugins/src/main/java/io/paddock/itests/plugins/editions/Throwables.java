package io.paddock.itests.plugins.editions;

/** Throws whatever a test names, as code in a language without checked exceptions can. */
final class Throwables {
    private Throwables() {}

    /** Returns only if {@code name} is not that of a class in {@code java.*}. */
    static void throwIfNamed(String name) {
        if (name.startsWith("java.")) {
            Throwables.<RuntimeException>throwUnchecked(instanceOf(name));
        }
    }

    private static Throwable instanceOf(String name) {
        try {
            return Class.forName(name)
                    .asSubclass(Throwable.class)
                    .getConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException(name, e);
        }
    }

    @SuppressWarnings("unchecked")
    private static <T extends Throwable> void throwUnchecked(Throwable failure) throws T {
        throw (T) failure;
    }
}
