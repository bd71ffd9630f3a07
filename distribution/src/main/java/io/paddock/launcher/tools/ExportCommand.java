package io.paddock.launcher.tools;

import io.paddock.launcher.command.Arguments;
import io.paddock.launcher.command.Command;
import io.paddock.launcher.command.Home;
import java.io.IOException;
import java.util.List;

/** Hands a stopped server back to ZooKeeper. */
public final class ExportCommand implements Command {
    @Override
    public String name() {
        return "export";
    }

    @Override
    public String arguments() {
        return "[CONFIG]";
    }

    @Override
    public String summary() {
        return "Writes a stopped server's data for ZooKeeper to start from, and keeps Paddock from starting there.";
    }

    @Override
    public int run(Home home, List<String> words) throws IOException, InterruptedException {
        return ToolProcess.alone(home, Arguments.of(this, words, 1).settings(home, 0), name(), List.of());
    }
}
