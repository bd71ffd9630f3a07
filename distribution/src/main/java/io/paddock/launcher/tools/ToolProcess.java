package io.paddock.launcher.tools;

import io.paddock.api.platform.Halt;
import io.paddock.config.routing.ServerFolder;
import io.paddock.drill.Folders;
import io.paddock.features.catalog.ToolCall;
import io.paddock.launcher.command.Home;
import io.paddock.launcher.command.SettingsFile;
import io.paddock.launcher.server.DirectoryLock;
import io.paddock.launcher.server.FelixServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Turns this process into a tool that a bundle provides. The framework keeps its files, and its copies of what the
 * operator has changed on the server, in a temporary folder, so that only the tool itself can touch the data directory.
 */
final class ToolProcess {
    private static final int DELETE_ATTEMPTS = 10;

    private ToolProcess() {}

    /** Runs a tool that changes nothing, beside a running server too. It ends the process with the tool's status. */
    static int reading(Home home, Path settings, String tool, List<String> arguments)
            throws IOException, InterruptedException {
        ServerFolder folder = SettingsFile.at(settings).folder();
        return run(
                home,
                settings,
                folder,
                new ToolCall(tool, arguments, DirectoryLock.holder(folder).isPresent()));
    }

    /** Like {@link #reading}, but refuses while a server runs, and keeps one from starting meanwhile. */
    static int alone(Home home, Path settings, String tool, List<String> arguments)
            throws IOException, InterruptedException {
        ServerFolder folder = SettingsFile.at(settings).folder();
        DirectoryLock.acquire(folder);
        return run(home, settings, folder, new ToolCall(tool, arguments, false));
    }

    private static int run(Home home, Path settings, ServerFolder folder, ToolCall call)
            throws IOException, InterruptedException {
        Path scratch = Files.createTempDirectory("paddock-" + call.name() + "-");
        Runtime.getRuntime().addShutdownHook(new Thread(() -> delete(scratch), "paddock-tidy"));
        var aside = new ServerFolder(folder.path(), scratch);
        copy(folder.platform(), aside.platform());
        System.setProperty(ServerFolder.SCRATCH, scratch.toString());
        call.makeCurrent();
        var framework = new FelixServer(home, settings.toAbsolutePath(), aside);
        framework.start(() -> {});
        framework.awaitStop();
        return Halt.FAILED;
    }

    private static void copy(Path from, Path to) throws IOException {
        if (Files.notExists(from)) {
            return;
        }
        try (Stream<Path> paths = Files.walk(from)) {
            for (Path path : paths.toList()) {
                Files.copy(path, to.resolve(from.relativize(path)));
            }
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    /** After Ctrl-C the framework may still be writing there. */
    private static void delete(Path scratch) {
        for (int attempt = 1; attempt <= DELETE_ATTEMPTS && Files.exists(scratch); attempt++) {
            try {
                Folders.delete(scratch);
            } catch (IOException | UncheckedIOException e) {
                if (attempt == DELETE_ATTEMPTS) {
                    System.err.println("paddock: Cannot delete the temporary folder " + scratch + ": " + e);
                }
            }
        }
    }
}
