package io.paddock.launcher.shell;

import java.util.List;
import org.jline.reader.CompletingParsedLine;

/** A line as completion sees it: the word at the cursor, exactly as typed. The server knows how to escape it. */
record LineAtCursor(String line, int cursor, int start) implements CompletingParsedLine {
    static LineAtCursor of(String line, int cursor) {
        int start = 0;
        for (int at = 0; at < cursor; at++) {
            char c = line.charAt(at);
            if (c == '\\') {
                at++;
            } else if (Character.isWhitespace(c) || ";|&(".indexOf(c) >= 0) {
                start = at + 1;
            }
        }
        return new LineAtCursor(line, cursor, start);
    }

    @Override
    public String word() {
        return line.substring(start, cursor);
    }

    @Override
    public List<String> words() {
        return List.of(line.substring(0, start), word());
    }

    @Override
    public int wordIndex() {
        return 1;
    }

    @Override
    public int wordCursor() {
        return cursor - start;
    }

    @Override
    public int rawWordCursor() {
        return wordCursor();
    }

    @Override
    public int rawWordLength() {
        return wordCursor();
    }

    @Override
    public CharSequence escape(CharSequence candidate, boolean complete) {
        return candidate;
    }
}
