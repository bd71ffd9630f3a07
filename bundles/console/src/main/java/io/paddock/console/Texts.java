package io.paddock.console;

import java.util.Locale;

/** Values as the page shows them. */
final class Texts {
    private Texts() {}

    static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
