package io.paddock.launcher.tools;

import io.paddock.config.routing.ServerFolder;
import io.paddock.internal.offline.Backup;
import io.paddock.internal.offline.BackupFile;
import io.paddock.internal.offline.Progress;
import io.paddock.launcher.command.Arguments;
import io.paddock.launcher.command.Command;
import io.paddock.launcher.command.Home;
import io.paddock.launcher.command.SettingsFile;
import io.paddock.shell.link.ShellSocket;
import java.io.IOException;
import java.net.SocketException;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Copies a server's state to a file. */
public final class BackupCommand implements Command {
    @Override
    public String name() {
        return "backup";
    }

    @Override
    public String arguments() {
        return "[--verify] FILE [CONFIG]";
    }

    @Override
    public String summary() {
        return "Copies a running or stopped server's tree to FILE, or with - to standard output. --verify only reads FILE.";
    }

    @Override
    public int run(Home home, List<String> words) throws IOException, InterruptedException {
        var arguments = Arguments.of(this, words, 2, "--verify");
        if (arguments.operands().isEmpty() || arguments.operands().get(0).isEmpty()) {
            throw misuse("Name the backup's file");
        }
        var file = new BackupFile(arguments.operands().get(0));
        if (arguments.options().contains("--verify")) {
            Backup backup = file.read((key, value) -> {}, Progress.onStandardError());
            System.out.println("The backup is sound: " + backup.describe());
            return 0;
        }
        Path settings = arguments.settings(home, 1);
        Optional<SocketChannel> server = connect(SettingsFile.at(settings).folder());
        if (server.isEmpty()) {
            return ToolProcess.reading(home, settings, name(), List.of(file.name()));
        }
        try (SocketChannel socket = server.get()) {
            file.announce(file.write(out -> BackupDownload.copy(socket, out)));
        }
        return 0;
    }

    /** Empty if the server is stopped, or runs without its shell. */
    private static Optional<SocketChannel> connect(ServerFolder folder) throws IOException {
        try {
            return Optional.of(ShellSocket.of(folder).connect());
        } catch (SocketException nobodyListens) {
            return Optional.empty();
        }
    }
}
