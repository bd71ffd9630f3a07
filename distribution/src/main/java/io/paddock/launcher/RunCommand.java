package io.paddock.launcher;

import io.paddock.api.Printable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Runs a server in the foreground until it is told to stop. */
final class RunCommand implements Command {
    @Override
    public String name() {
        return "run";
    }

    @Override
    public String arguments() {
        return "[CONFIG]";
    }

    @Override
    public String summary() {
        return "Runs a server in the foreground. Ctrl-C or SIGTERM stops it.";
    }

    @Override
    public int run(Home home, List<String> arguments) throws IOException, InterruptedException {
        if (arguments.size() > 1 || arguments.stream().anyMatch(argument -> argument.startsWith("-"))) {
            throw misuse("Cannot make sense of " + Printable.of(String.join(" ", arguments)));
        }
        Path settings = arguments.isEmpty() ? home.defaultSettings() : Path.of(arguments.get(0));
        try (var server = new FelixServer(home, settings.toAbsolutePath())) {
            Runtime.getRuntime().addShutdownHook(new Thread(server::close, "paddock-stop"));
            server.start();
            server.awaitStop();
        }
        return 0;
    }
}
