package io.paddock.launcher.server;

import io.paddock.config.routing.ServerFolder;
import io.paddock.launcher.command.Arguments;
import io.paddock.launcher.command.Command;
import io.paddock.launcher.command.Home;
import io.paddock.launcher.command.SettingsFile;
import io.paddock.launcher.shell.ForegroundShell;
import java.io.IOException;
import java.nio.file.Path;
import java.security.Security;
import java.util.List;

/** Runs a server in the foreground until it is told to stop. */
public final class RunCommand implements Command {
    @Override
    public String name() {
        return "run";
    }

    @Override
    public String arguments() {
        return "[--shell] [CONFIG]";
    }

    @Override
    public String summary() {
        return "Runs a server in the foreground. Ctrl-C or SIGTERM stops it. --shell opens its shell there too.";
    }

    @Override
    public int run(Home home, List<String> words) throws IOException, InterruptedException {
        var arguments = Arguments.of(this, words, 1, "--shell");
        // By default the JVM would go on dialling a moved peer's old address for 30 s.
        Security.setProperty("networkaddress.cache.ttl", "1");
        Security.setProperty("networkaddress.cache.negative.ttl", "1");
        // Netty's search for leaked buffers takes a stack trace every 128 of them.
        System.getProperties().putIfAbsent("io.netty.leakDetection.level", "disabled");
        Path settings = arguments.settings(home, 0);
        ForegroundShell shell = arguments.options().contains("--shell") ? new ForegroundShell() : null;
        ServerFolder folder = SettingsFile.at(settings).folder();
        DirectoryLock lock = DirectoryLock.acquire(folder);
        try (var server = new FelixServer(home, settings, folder)) {
            Runtime.getRuntime().addShutdownHook(new Thread(server::close, "paddock-stop"));
            server.start(() -> {
                lock.markStarted();
                ConsoleLogging.serverHasStarted();
            });
            if (shell != null) {
                shell.open(folder);
            }
            server.awaitStop();
        }
        return 0;
    }
}
