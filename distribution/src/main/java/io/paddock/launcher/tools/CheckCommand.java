package io.paddock.launcher.tools;

import io.paddock.launcher.command.Arguments;
import io.paddock.launcher.command.Command;
import io.paddock.launcher.command.Home;
import java.io.IOException;
import java.util.List;

/** Validates settings and data without serving. */
public final class CheckCommand implements Command {
    @Override
    public String name() {
        return "check";
    }

    @Override
    public String arguments() {
        return "[--log] [--tree] [CONFIG]";
    }

    @Override
    public String summary() {
        return "Verifies the settings and the data, and changes nothing. --log and --tree print them too.";
    }

    @Override
    public int run(Home home, List<String> words) throws IOException, InterruptedException {
        var arguments = Arguments.of(this, words, 1, "--log", "--tree");
        return ToolProcess.reading(home, arguments.settings(home, 0), name(), List.copyOf(arguments.options()));
    }
}
