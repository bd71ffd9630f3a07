package io.paddock.storage.file;

import io.paddock.api.storage.DurableFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What both providers do with their directories. */
final class Folders {
    private Folders() {}

    /** Removes what a crash left unfinished, and syncs the names that a killed process may not have. */
    static void settle(Path directory) throws IOException {
        for (MatchResult name : list(directory, Pattern.compile(".*" + Pattern.quote(DurableFiles.UNFINISHED)))) {
            Files.delete(directory.resolve(name.group()));
        }
        DurableFiles.syncDirectory(directory);
    }

    /** The file names that match {@code pattern}, sorted. */
    static List<MatchResult> list(Path directory, Pattern pattern) throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            return files.map(file -> file.getFileName().toString())
                    .sorted()
                    .map(pattern::matcher)
                    .filter(Matcher::matches)
                    .map(Matcher::toMatchResult)
                    .toList();
        }
    }

    /** A number as file names hold it: of fixed width, so that they sort. */
    static String hex(long number) {
        return HexFormat.of().toHexDigits(number);
    }
}
