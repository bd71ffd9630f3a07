package io.paddock.launcher;

import io.paddock.api.Printable;
import io.paddock.api.platform.Halt;
import io.paddock.drill.DrillException;
import io.paddock.features.catalog.Installation;
import io.paddock.internal.platform.ChangeRefusedException;
import io.paddock.launcher.command.Command;
import io.paddock.launcher.command.Failure;
import io.paddock.launcher.command.Home;
import io.paddock.launcher.control.ControlCommand;
import io.paddock.launcher.control.PrepareCommand;
import io.paddock.launcher.control.ZkServerCommand;
import io.paddock.launcher.ensemble.EnsembleCommand;
import io.paddock.launcher.lock.LockCommand;
import io.paddock.launcher.server.RunCommand;
import io.paddock.launcher.shell.ShellCommand;
import io.paddock.launcher.tools.BackupCommand;
import io.paddock.launcher.tools.CheckCommand;
import io.paddock.launcher.tools.ExportCommand;
import io.paddock.launcher.tools.RestoreCommand;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The entry point of {@code bin/paddock}. */
public final class Main {
    private static final List<Command> COMMANDS = List.of(
            // One a line.
            new RunCommand(),
            ControlCommand.START,
            ControlCommand.STOP,
            ControlCommand.RESTART,
            ControlCommand.STATUS,
            new CheckCommand(),
            new BackupCommand(),
            new RestoreCommand(),
            new ExportCommand(),
            new ShellCommand(),
            new LockCommand(),
            new ZkServerCommand(),
            new PrepareCommand(),
            new EnsembleCommand());

    private static final Set<String> HELP = Set.of("--help", "-h", "help");

    private Main() {}

    public static void main(String[] arguments) throws InterruptedException {
        int status;
        try {
            status = run(List.of(arguments));
        } catch (Failure e) {
            status = complain(e.status(), e.getMessage());
        } catch (ChangeRefusedException e) {
            status = complain(Halt.BAD_SETTINGS, e.getMessage());
        } catch (DrillException e) {
            status = complain(Halt.FAILED, e.getMessage());
        } catch (IOException e) {
            boolean worded = e.getClass() == IOException.class;
            status = complain(Halt.FAILED, Printable.of(worded ? String.valueOf(e.getMessage()) : e.toString()));
        }
        System.exit(status);
    }

    private static int run(List<String> arguments) throws IOException, InterruptedException {
        if (arguments.isEmpty()) {
            throw new Failure(Halt.BAD_SETTINGS, "Name a command.\n" + usage());
        }
        String verb = arguments.get(0);
        if (HELP.contains(verb)) {
            return print(usage());
        }
        if (verb.equals("--version") || verb.equals("version")) {
            return print("Paddock " + Main.class.getPackage().getImplementationVersion());
        }
        Command command = COMMANDS.stream()
                .filter(candidate -> candidate.name().equals(verb))
                .findFirst()
                .orElseThrow(() ->
                        new Failure(Halt.BAD_SETTINGS, "There is no command " + Printable.of(verb) + ".\n" + usage()));
        List<String> rest = arguments.subList(1, arguments.size());
        if (rest.equals(List.of("--help")) || rest.equals(List.of("-h"))) {
            return print("Usage: paddock " + command.name() + " " + command.arguments() + "\n" + command.summary());
        }
        return command.run(new Home(Path.of(System.getProperty(Installation.HOME))), rest);
    }

    private static String usage() {
        var text = new StringBuilder("Usage: paddock COMMAND [ARGUMENTS]\n\n");
        COMMANDS.forEach(command ->
                text.append("  %s %s\n      %s\n".formatted(command.name(), command.arguments(), command.summary())));
        return text.append("  --version\n  --help\n\n")
                .append(
                        "CONFIG is any zoo.cfg. The default is one server on 127.0.0.1:2181, with its data in ./paddock-data.\n")
                .append("JAVA_HOME picks the JVM, and JVMFLAGS adds to its options.")
                .toString();
    }

    private static int print(String text) {
        System.out.println(text);
        return 0;
    }

    private static int complain(int status, @Nullable String message) {
        System.err.println("paddock: " + message);
        return status;
    }
}
