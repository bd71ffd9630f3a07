package io.paddock.launcher.command;

import io.paddock.api.Printable;
import io.paddock.api.platform.Halt;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The words after a verb: options, which begin with a hyphen, and the rest. */
public record Arguments(Set<String> options, List<String> operands) {
    /** Refuses an option that is not {@code known}, and more than {@code most} other words. */
    public static Arguments of(Command command, List<String> words, int most, String... known) {
        var options = new LinkedHashSet<String>();
        var operands = new ArrayList<String>();
        for (String word : words) {
            if (word.indexOf('\uFFFD') >= 0) {
                throw new Failure(Halt.BAD_SETTINGS, "An argument is not text in this locale. Set LC_ALL=C.UTF-8");
            }
            boolean isOption = word.startsWith("-") && word.length() > 1;
            if (isOption ? !List.of(known).contains(word) : operands.size() == most) {
                throw command.misuse("Cannot make sense of " + Printable.of(word));
            }
            (isOption ? options : operands).add(word);
        }
        return new Arguments(options, operands);
    }

    /** The settings file that the word at {@code index} names, or else the default one. */
    public Path settings(Home home, int index) {
        return (index < operands.size() ? Path.of(operands.get(index)) : home.defaultSettings()).toAbsolutePath();
    }
}
