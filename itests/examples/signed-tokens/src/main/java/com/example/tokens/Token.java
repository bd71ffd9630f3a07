package com.example.tokens;

import java.util.List;
import java.util.regex.Pattern;

/** What a token claims. As text it is {@code user:group,group:expiresAtMillis}. */
record Token(String user, List<String> groups, long expiresAtMillis) {
    static final Pattern NAME = Pattern.compile("[A-Za-z0-9._@-]+");

    Token {
        requireName(user);
        groups = List.copyOf(groups);
        groups.forEach(Token::requireName);
    }

    static Token parse(String text) {
        String[] parts = text.split(":", -1);
        if (parts.length != 3) {
            throw new IllegalArgumentException("a token has a user, groups and an expiry time");
        }
        List<String> groups = parts[1].isEmpty() ? List.of() : List.of(parts[1].split(",", -1));
        return new Token(parts[0], groups, Long.parseLong(parts[2]));
    }

    String text() {
        return user + ":" + String.join(",", groups) + ":" + expiresAtMillis;
    }

    private static void requireName(String name) {
        if (!NAME.matcher(name).matches()) {
            throw new IllegalArgumentException("'" + name + "' is not a name: use ASCII letters, digits and . _ @ -");
        }
    }
}
