package io.paddock.launcher.control;

import io.paddock.api.platform.Halt;
import io.paddock.launcher.command.Arguments;
import io.paddock.launcher.command.Command;
import io.paddock.launcher.command.Home;
import io.paddock.launcher.command.SettingsFile;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** The verbs for a server in the background. Each can be repeated, and {@code status} exits as init scripts do. */
public record ControlCommand(String name, String summary, Action action) implements Command {
    public static final Command START = new ControlCommand(
            "start",
            "Starts a server in the background, and returns when it is up or has failed.",
            ControlCommand::start);
    public static final Command STOP = new ControlCommand(
            "stop", "Stops the server, and returns when it has ended.", (home, server) -> stop(server));
    public static final Command RESTART = new ControlCommand(
            "restart", "Stops the server if it runs, and starts it in the background.", (home, server) -> {
                stop(server);
                return start(home, server);
            });
    public static final Command STATUS = new ControlCommand(
            "status",
            "Exits with 0 if the server is serving, 1 if it runs but is not, and 3 if it does not run.",
            (home, server) -> status(server));

    private static final int NOT_RUNNING = 3;

    @FunctionalInterface
    interface Action {
        int on(Home home, ServerProcess server) throws IOException, InterruptedException;
    }

    @Override
    public String arguments() {
        return "[CONFIG]";
    }

    @Override
    public int run(Home home, List<String> words) throws IOException, InterruptedException {
        return action.on(
                home,
                new ServerProcess(SettingsFile.at(Arguments.of(this, words, 1).settings(home, 0))));
    }

    private static int start(Home home, ServerProcess server) throws IOException, InterruptedException {
        while (server.pid().isPresent() && !server.hasStarted()) {
            // Another start, or a restore, is under way.
            Thread.sleep(50);
        }
        OptionalLong running = server.pid();
        return running.isPresent()
                ? say(0, "Paddock is running already, as process " + running.getAsLong())
                : say(0, "Paddock is running as process " + server.start(home, System.out));
    }

    private static int stop(ServerProcess server) throws IOException, InterruptedException {
        OptionalLong pid = server.stop();
        return say(0, pid.isPresent() ? "Stopped process " + pid.getAsLong() : "Paddock is not running");
    }

    private static int status(ServerProcess server) throws IOException {
        OptionalLong pid = server.pid();
        if (pid.isEmpty()) {
            return say(NOT_RUNNING, "Paddock is not running");
        }
        String running = "Paddock is running as process " + pid.getAsLong();
        if (!server.hasStarted()) {
            return say(Halt.FAILED, running + ", and is still starting");
        }
        Optional<String> mode = server.mode();
        return mode.isPresent()
                ? say(0, running + "\nMode: " + mode.get())
                : say(Halt.FAILED, running + ", but is not serving. Its log says why");
    }

    private static int say(int status, String text) {
        System.out.println(text);
        return status;
    }
}
