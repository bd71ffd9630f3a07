package io.paddock.launcher.lock;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.paddock.api.AclEntry;
import io.paddock.api.Permission;
import io.paddock.api.recipes.Lock;
import io.paddock.api.recipes.Recipes;
import io.paddock.api.recipes.SessionOptions;
import io.paddock.client.remote.Transport;
import io.paddock.recipes.session.Paths;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The command line of {@code paddock lock}. A mistake in it is an {@link IllegalArgumentException}. */
final class LockOptions {
    /** The variable that holds {@code user:password}. No option takes that, as all users can read a command line. */
    static final String DIGEST = "PADDOCK_DIGEST";

    private static final int DEFAULT_PORT = 2181;
    private static final Set<String> FLAGS = Set.of("--read", "--write", "--private");
    private static final Set<String> VALUED =
            Set.of("--server", "--timeout", "--session-timeout", "--leases", "--digest-file", "--tls");
    private static final Pattern TIME = Pattern.compile("(\\d{1,9})(ms|s|m|h|)");
    private static final Pattern SERVER = Pattern.compile("(?:\\[([^]]+)]|([^:\\[\\]\\s]+))(?::(\\d{1,5}))?");
    /** What Java makes of bytes that its locale cannot decode. */
    private static final String GARBLED = "\uFFFD";

    private final Map<String, String> given = new HashMap<>();
    private final int commandWords;
    private final String path;
    private final List<InetSocketAddress> servers;
    private final Duration timeout;
    private final int leases;
    private final SessionOptions session;
    private final Transport transport;

    LockOptions(List<String> arguments) throws IOException {
        int dashes = arguments.indexOf("--");
        commandWords = arguments.size() - dashes - 1;
        require(dashes >= 0 && commandWords > 0, "Put the command after --");
        List<String> paths = readOptions(arguments.subList(0, dashes).iterator());
        require(paths.size() == 1, "Name one lock's path before --");
        require(
                Stream.of("--read", "--write", "--leases")
                                .filter(given::containsKey)
                                .count()
                        <= 1,
                "Give only one of --read, --write and --leases");

        String[] hostsAndRoot = given.getOrDefault("--server", "127.0.0.1").split("(?=/)", 2);
        servers = Stream.of(hostsAndRoot[0].split(",", -1))
                .map(LockOptions::server)
                .toList();
        String root = hostsAndRoot.length == 1 || hostsAndRoot[1].equals("/") ? "" : hostsAndRoot[1];
        require(!(root + paths.get(0)).contains(GARBLED), "This locale cannot spell the path. Set LC_ALL=C.UTF-8");
        path = Paths.checked(root + Paths.checked(paths.get(0)));

        timeout = time("--timeout").orElse(ChronoUnit.FOREVER.getDuration());
        String count = given.getOrDefault("--leases", "1");
        require(count.matches("[1-9]\\d{0,8}"), "--leases takes a number from 1 up, not " + count);
        leases = Integer.parseInt(count);
        session = readSession();
        String tls = given.get("--tls");
        transport = tls == null ? Transport.PLAIN : LockTls.transport(textOf(tls));
    }

    private List<String> readOptions(Iterator<String> words) {
        var others = new ArrayList<String>();
        while (words.hasNext()) {
            String[] word = words.next().split("(?<=^--[a-z-]{1,20})=", 2);
            if (VALUED.contains(word[0])) {
                require(word.length == 2 || words.hasNext(), word[0] + " needs a value");
                given.put(word[0], word.length == 2 ? word[1] : words.next());
            } else if (word[0].startsWith("-")) {
                require(FLAGS.contains(word[0]) && word.length == 1, "There is no option " + word[0]);
                given.put(word[0], "");
            } else {
                others.add(word[0]);
            }
        }
        return others;
    }

    private SessionOptions readSession() {
        SessionOptions options =
                SessionOptions.named(System.getProperty("user.name") + "@" + System.getProperty("paddock.host")
                        + " pid " + ProcessHandle.current().pid());
        options = options.withTimeout(time("--session-timeout").orElse(options.timeout()));
        String login = Objects.requireNonNullElse(System.getenv(DIGEST), "");
        require(!login.contains(GARBLED), "This locale cannot spell " + DIGEST + ". Use --digest-file");
        String file = given.get("--digest-file");
        if (file != null) {
            login = textOf(file).strip();
        }
        if (file == null && login.isEmpty()) {
            require(!given.containsKey("--private") || given.containsKey("--tls"), "--private needs a login");
        } else {
            require(login.matches("[^:\\n]+:.*"), (file == null ? DIGEST : file) + " must hold user:password");
            options = options.withLogin("digest", login.getBytes(UTF_8));
        }
        return given.containsKey("--private")
                ? options.withAcl(List.of(new AclEntry(Permission.ALL, "auth", "")))
                : options;
    }

    private static String textOf(String file) {
        try {
            return Files.readString(Path.of(file)).replaceFirst("^\uFEFF", "");
        } catch (IOException e) {
            throw new IllegalArgumentException("Cannot read " + file + ": " + e, e);
        }
    }

    private Optional<Duration> time(String option) {
        return Optional.ofNullable(given.get(option)).map(typed -> {
            Matcher time = TIME.matcher(typed.strip().toLowerCase(Locale.ROOT));
            require(time.matches(), option + " takes a time such as 500ms, 10s, 5m or 1h, not " + typed);
            return Duration.of(
                    Long.parseLong(time.group(1)),
                    switch (time.group(2)) {
                        case "ms" -> ChronoUnit.MILLIS;
                        case "m" -> ChronoUnit.MINUTES;
                        case "h" -> ChronoUnit.HOURS;
                        default -> ChronoUnit.SECONDS;
                    });
        });
    }

    private static InetSocketAddress server(String typed) {
        Matcher server = SERVER.matcher(typed.strip());
        require(server.matches(), "\"" + typed + "\" is not a server: give host, host:port or [IPv6 address]:port");
        return InetSocketAddress.createUnresolved(
                Objects.requireNonNullElse(server.group(1), server.group(2)),
                server.group(3) == null ? DEFAULT_PORT : Integer.parseInt(server.group(3)));
    }

    private static void require(boolean condition, String problem) {
        if (!condition) {
            throw new IllegalArgumentException(problem);
        }
    }

    Lock lock(Recipes recipes) {
        if (given.containsKey("--read")) {
            return recipes.readLock(path);
        }
        if (given.containsKey("--write")) {
            return recipes.writeLock(path);
        }
        return given.containsKey("--leases") ? recipes.semaphore(path, leases) : recipes.mutex(path);
    }

    /** How many words follow {@code --}. */
    int commandWords() {
        return commandWords;
    }

    String path() {
        return path;
    }

    List<InetSocketAddress> servers() {
        return servers;
    }

    Duration timeout() {
        return timeout;
    }

    SessionOptions session() {
        return session;
    }

    Transport transport() {
        return transport;
    }
}
