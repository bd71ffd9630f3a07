package io.paddock.launcher.tools;

import io.paddock.launcher.command.Arguments;
import io.paddock.launcher.command.Command;
import io.paddock.launcher.command.Home;
import java.io.IOException;
import java.util.List;

/** Seeds a new server from a backup. */
public final class RestoreCommand implements Command {
    @Override
    public String name() {
        return "restore";
    }

    @Override
    public String arguments() {
        return "FILE [CONFIG]";
    }

    @Override
    public String summary() {
        return "Gives a server that has no data the tree in the backup FILE, or with - in standard input.";
    }

    @Override
    public int run(Home home, List<String> words) throws IOException, InterruptedException {
        var arguments = Arguments.of(this, words, 2);
        if (arguments.operands().isEmpty() || arguments.operands().get(0).isEmpty()) {
            throw misuse("Name the backup's file");
        }
        return ToolProcess.alone(
                home, arguments.settings(home, 1), name(), arguments.operands().subList(0, 1));
    }
}
