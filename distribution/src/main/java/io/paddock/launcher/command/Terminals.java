package io.paddock.launcher.command;

import java.io.Console;
import java.util.Optional;

/** Tells a person at a terminal from a script. */
public final class Terminals {
    private Terminals() {}

    /** Whether both standard input and standard output are a terminal. */
    public static boolean isPresent() {
        return Optional.ofNullable(System.console())
                .filter(Terminals::isTerminal)
                .isPresent();
    }

    /** Java 22 to 24 have a console for redirected streams too, and added the method that tells. */
    private static boolean isTerminal(Console console) {
        try {
            return (boolean) Console.class.getMethod("isTerminal").invoke(console);
        } catch (ReflectiveOperationException beforeJava22) {
            return true;
        }
    }
}
