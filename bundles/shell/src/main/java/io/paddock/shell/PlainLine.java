package io.paddock.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A line that is only words, as typed, in which Gogo would find nothing to expand, redirect or assign. */
record PlainLine(List<String> words) {
    private static final Pattern WORD =
            Pattern.compile("\\G *+([\\w/.:,@+-]++|'[^'\\\\]++'|\"[\\w/.:,@+ -]++\")(?: ++|\\z)");

    /** Empty if there is more to the line, or may be. */
    static Optional<PlainLine> of(String line) {
        var words = new ArrayList<String>();
        Matcher word = WORD.matcher(line);
        while (word.find()) {
            String typed = word.group(1);
            if (typed.startsWith("//")) {
                break; // A comment, to Gogo.
            }
            words.add(typed);
            if (word.end() == line.length()) {
                return Optional.of(new PlainLine(words));
            }
        }
        return Optional.empty();
    }

    String command() {
        return words.get(0);
    }

    /** The words after the command, without their quotes. */
    List<Object> arguments() {
        var arguments = new ArrayList<>();
        for (String word : words.subList(1, words.size())) {
            arguments.add(word.startsWith("'") || word.startsWith("\"") ? word.substring(1, word.length() - 1) : word);
        }
        return arguments;
    }
}
