package com.example.tokens;

import java.time.Instant;
import java.util.List;

/** Prints a new token. The secret comes from the environment, since other users can see a command's arguments. */
public final class Mint {
    private static final String USAGE = "Usage: TOKENS_SECRET=... java -jar signed-tokens.jar SECONDS USER [GROUP...]";

    private Mint() {}

    public static void main(String[] arguments) {
        try {
            System.out.println(mint(System.getenv().getOrDefault("TOKENS_SECRET", ""), List.of(arguments)));
        } catch (IllegalArgumentException e) {
            System.err.println("No token: " + e.getMessage() + "\n" + USAGE);
            System.exit(2);
        }
    }

    private static String mint(String secret, List<String> arguments) {
        if (arguments.size() < 2 || !arguments.get(0).matches("[1-9][0-9]{0,8}")) {
            throw new IllegalArgumentException("give a lifetime of 1 to 999999999 seconds, then a user");
        }
        Instant expiry = Instant.now().plusSeconds(Long.parseLong(arguments.get(0)));
        var token = new Token(arguments.get(1), arguments.subList(2, arguments.size()), expiry.toEpochMilli());
        return new Signer(secret).sign(token);
    }
}
