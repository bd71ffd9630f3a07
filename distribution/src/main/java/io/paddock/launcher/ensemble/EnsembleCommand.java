package io.paddock.launcher.ensemble;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.paddock.api.Printable;
import io.paddock.drill.LocalEnsemble;
import io.paddock.launcher.command.Command;
import io.paddock.launcher.command.Home;
import io.paddock.launcher.command.Terminals;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.List;

/** Runs an ensemble on this machine, for failure drills. */
public final class EnsembleCommand implements Command {
    @Override
    public String name() {
        return "ensemble";
    }

    @Override
    public String arguments() {
        return "SIZE [KEY=VALUE...]";
    }

    @Override
    public String summary() {
        return "Runs a throwaway ensemble on loopback, with a prompt to kill, restart, isolate and heal its members.";
    }

    @Override
    public int run(Home home, List<String> arguments) throws IOException, InterruptedException {
        if (arguments.isEmpty() || !arguments.get(0).matches("[1-9]")) {
            throw misuse("Give the number of members, from 1 to 9");
        }
        try (var ensemble = start(home, Integer.parseInt(arguments.get(0)), arguments.subList(1, arguments.size()))) {
            var prompt = new DrillPrompt(ensemble);
            prompt.printStatus();
            System.out.println(
                    "\nConnect string: "
                            + ensemble.connectString()
                            + "\nA member's shell: paddock shell --config CONFIG"
                            + "\nTry \"kill leader\", then \"wait\". \"help\" lists the rest, and \"quit\" deletes everything.");
            prompt.run(new BufferedReader(new InputStreamReader(System.in, UTF_8)), Terminals.isPresent());
        }
        return 0;
    }

    private LocalEnsemble start(Home home, int size, List<String> settings) throws IOException, InterruptedException {
        try {
            return LocalEnsemble.start(home.path(), size, settings.toArray(String[]::new));
        } catch (IllegalArgumentException e) {
            throw misuse(Printable.of(String.valueOf(e.getMessage())));
        }
    }
}
