package io.paddock.api;

/** Makes text from outside safe for a log line or a terminal. */
public final class Printable {
    private Printable() {}

    /** Returns {@code text} with each control, formatting or line-breaking character as a backslash escape. */
    public static String of(String text) {
        var printable = new StringBuilder(text.length());
        text.codePoints().forEach(c -> {
            switch (Character.getType(c)) {
                case Character.CONTROL, Character.FORMAT, Character.LINE_SEPARATOR, Character.PARAGRAPH_SEPARATOR ->
                    printable.append("\\u%04x".formatted(c));
                default -> printable.appendCodePoint(c);
            }
        });
        return printable.toString();
    }
}
