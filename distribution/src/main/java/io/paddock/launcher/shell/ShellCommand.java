package io.paddock.launcher.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.paddock.api.Printable;
import io.paddock.api.platform.Halt;
import io.paddock.config.routing.ServerFolder;
import io.paddock.launcher.command.Command;
import io.paddock.launcher.command.Failure;
import io.paddock.launcher.command.Home;
import io.paddock.launcher.command.SettingsFile;
import io.paddock.launcher.command.Terminals;
import io.paddock.shell.link.Frame;
import io.paddock.shell.link.Frame.Kind;
import io.paddock.shell.link.ShellSocket;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.List;

/** Attaches to a running server's shell. */
public final class ShellCommand implements Command {
    @Override
    public String name() {
        return "shell";
    }

    @Override
    public String arguments() {
        return "[--config CONFIG] [--super] [COMMAND]";
    }

    @Override
    public String summary() {
        return "Opens the running server's shell, or runs one command in it. --super bypasses ACLs.";
    }

    @Override
    public int run(Home home, List<String> arguments) throws IOException, InterruptedException {
        Path settings = home.defaultSettings();
        boolean superUser = false;
        var words = new ArrayDeque<>(arguments);
        while (!words.isEmpty() && words.element().startsWith("-")) {
            String option = words.remove();
            if (option.equals("--super")) {
                superUser = true;
            } else if (option.startsWith("--config=")) {
                settings = Path.of(option.substring("--config=".length()));
            } else if (option.equals("--config") && !words.isEmpty()) {
                settings = Path.of(words.remove());
            } else {
                throw misuse("Cannot make sense of " + Printable.of(option));
            }
        }
        ServerFolder folder = SettingsFile.at(settings).folder();
        try (var server = new ShellConnection(ShellSocket.of(folder))) {
            if (superUser) {
                server.send(new Frame(Kind.SUPER, ""));
            }
            if (words.isEmpty() && Terminals.isPresent()) {
                try (var prompt = new ShellPrompt(server, folder)) {
                    prompt.run(superUser);
                }
                return 0;
            }
            server.listen(line -> System.out.writeBytes((line + "\n").getBytes(UTF_8)));
            return words.isEmpty() ? new ShellScript(server).run(System.in) : runCommand(server, List.copyOf(words));
        }
    }

    /** One word is a line for Gogo. Several have been split by the user's own shell, and are taken as they are. */
    private int runCommand(ShellConnection server, List<String> words) throws IOException, InterruptedException {
        words.forEach(word -> requireText(
                word, "An argument is not text in this locale. Set LC_ALL=C.UTF-8, or pass base64 with -b"));
        return server.run(Frame.of(words.size() == 1 ? Kind.LINE : Kind.WORDS, words));
    }

    /** What could not be decoded must not be stored as if it had been typed. */
    static void requireText(String text, String problem) {
        if (text.indexOf('\uFFFD') >= 0) {
            throw new Failure(Halt.BAD_SETTINGS, problem);
        }
    }
}
