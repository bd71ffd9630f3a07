package io.paddock.shell;

import io.paddock.api.Printable;
import io.paddock.api.RefusedException;
import io.paddock.api.client.Client;
import io.paddock.internal.admin.Sessions;
import io.paddock.internal.admin.Shown;
import io.paddock.internal.platform.FeatureInfo;
import io.paddock.internal.platform.Features;
import io.paddock.internal.platform.Setting;
import io.paddock.internal.platform.Settings;
import io.paddock.shell.command.CommandFailure;
import io.paddock.shell.command.CommandNames;
import io.paddock.shell.command.PaddockCommand;
import io.paddock.shell.command.Services;
import io.paddock.shell.command.Shell;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds what the word at the cursor could become. A path that has children ends with a slash. */
final class Completion {
    private static final int MAX_PATHS = 500;
    private static final Pattern SPECIAL = Pattern.compile("[\\s\\p{Punct}&&[^-_./:,@+]]");

    private final Shell shell;
    private final CommandNames names;

    Completion(Shell shell, CommandNames names) {
        this.shell = shell;
        this.names = names;
    }

    /** {@code before} is the line up to the word. The word and the candidates are escaped for Gogo. */
    List<String> candidates(String before, String typed) throws InterruptedException {
        String word = typed.replaceAll("\\\\(.?)", "$1");
        String statement = before.replaceFirst("(?s).*[;|&(\\n]", "").strip();
        String command = names.resolve(statement.replaceFirst("(?s)\\s.*", "")).orElse("");
        try {
            return (statement.isEmpty() || command.equals("shell:help") ? commands(word) : arguments(command, word))
                    .filter(candidate -> candidate.startsWith(word)
                            && Printable.of(candidate).equals(candidate))
                    .map(candidate -> SPECIAL.matcher(candidate).replaceAll("\\\\$0"))
                    .toList();
        } catch (RefusedException | CommandFailure unavailable) {
            return List.of();
        }
    }

    private Stream<String> commands(String word) {
        if (word.contains(":")) {
            return names.all();
        }
        return Stream.concat(
                names.bare(),
                names.all()
                        .map(name -> name.substring(0, name.indexOf(':') + 1))
                        .distinct());
    }

    private Stream<String> arguments(String command, String word) throws RefusedException, InterruptedException {
        if (word.startsWith("-")) {
            return PaddockCommand.named(command).stream().flatMap(own -> own.options().stream());
        }
        if (command.matches("(zk|lock|election|registry):.*")) {
            return word.isEmpty() || word.startsWith("/") ? paths(word.isEmpty() ? "/" : word) : Stream.empty();
        }
        Services services = shell.services();
        return switch (command) {
            case "config:get", "config:set", "config:unset" ->
                services.get(Settings.class).list().stream().map(Setting::key);
            case "feature:info", "feature:install", "feature:uninstall" ->
                services.get(Features.class).list().stream()
                        .map(FeatureInfo::name)
                        .distinct();
            case "session:show", "session:kill" ->
                services.get(Sessions.class).list().stream().map(session -> Shown.hex(session.id()));
            default -> Stream.empty();
        };
    }

    private Stream<String> paths(String word) throws RefusedException, InterruptedException {
        String folder = word.substring(0, word.lastIndexOf('/') + 1);
        String start = word.substring(folder.length());
        Client client = shell.browser();
        List<String> matches =
                Client.await(client.children(folder.substring(0, Math.max(1, folder.length() - 1)))).names().stream()
                        .filter(name -> name.startsWith(start))
                        .sorted()
                        .toList();
        // With the last among them, those offered share no longer a prefix than all the matches do.
        Stream<String> offered = matches.size() <= MAX_PATHS
                ? matches.stream()
                : Stream.concat(matches.stream().limit(MAX_PATHS - 1), Stream.of(matches.get(matches.size() - 1)));
        List<CompletableFuture<String>> paths = offered.map(name -> folder + name)
                .map(path -> client.exists(path)
                        .thenApply(stat ->
                                stat.filter(node -> node.numChildren() > 0).isPresent() ? path + "/" : path)
                        .exceptionally(unreadable -> path))
                .toList();
        return paths.stream().map(CompletableFuture::join);
    }
}
