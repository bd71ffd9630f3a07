package io.paddock.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.paddock.api.Printable;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.List;
import java.util.stream.Collectors;

/** Runs an ensemble on this machine, for failure drills. */
final class EnsembleCommand implements Command {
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
        List<String> settings = arguments.subList(1, arguments.size());
        settings.forEach(this::check);
        try (var ensemble = new LocalEnsemble(home, Integer.parseInt(arguments.get(0)))) {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> closeOnSignal(ensemble), "paddock-stop"));
            ensemble.start(settings);
            ensemble.awaitSettled();
            var prompt = new DrillPrompt(ensemble);
            prompt.printStatus();
            System.out.println(
                    "\nConnect string: "
                            + ensemble.members().stream()
                                    .map(LocalMember::address)
                                    .collect(Collectors.joining(","))
                            + "\nA member's shell: paddock shell --config CONFIG"
                            + "\nTry \"kill leader\", then \"wait\". \"help\" lists the rest, and \"quit\" deletes everything.");
            prompt.run(new BufferedReader(new InputStreamReader(System.in, UTF_8)), Terminals.isPresent());
        }
        return 0;
    }

    private void check(String setting) {
        if (!setting.matches("[\\w.-]+=\\P{Cntrl}*")) {
            throw misuse(Printable.of(setting) + " is not KEY=VALUE");
        }
        if (setting.matches("(dataDir|dataLogDir|clientPort|clientPortAddress|server\\.\\d+)=.*")) {
            throw misuse(setting + ": each member gets folders and ports of its own");
        }
    }

    private static void closeOnSignal(LocalEnsemble ensemble) {
        try {
            ensemble.close();
        } catch (IOException e) {
            System.err.println("paddock: Cannot delete the members' files: " + Printable.of(e.toString()));
        }
    }
}
