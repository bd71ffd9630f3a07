package io.paddock.launcher.ensemble;

import io.paddock.api.Printable;
import io.paddock.api.platform.Halt;
import io.paddock.drill.DrillException;
import io.paddock.drill.LocalEnsemble;
import io.paddock.drill.LocalMember;
import io.paddock.launcher.command.Failure;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.List;
import java.util.Locale;

/** Reads what to do to a {@link LocalEnsemble}, a line at a time. */
final class DrillPrompt {
    private static final String HELP = """
            status          each member's role, zxid, address, pid, config and log
            kill MEMBER     SIGKILL, as a crash would
            stop MEMBER     SIGTERM, as an operator would
            restart MEMBER  kill it if it runs, then start it
            freeze MEMBER   SIGSTOP: it hangs, with its sockets open
            thaw MEMBER     SIGCONT
            isolate MEMBER  silence its links to the other members; clients still reach it
            heal            restore every link
            wait            until every member that can take part does, under one leader
            quit            end the members and delete their files (Ctrl-D and Ctrl-C do too)
            MEMBER is an id, "leader" or "follower".""";

    @FunctionalInterface
    private interface Fault {
        void inflict(LocalMember member) throws IOException;
    }

    private final LocalEnsemble ensemble;

    DrillPrompt(LocalEnsemble ensemble) {
        this.ensemble = ensemble;
    }

    /** Runs to the end of the input. A script stops at its first failure; a person is only told of it. */
    void run(BufferedReader input, boolean interactive) throws IOException, InterruptedException {
        while (true) {
            if (interactive) {
                System.out.print("ensemble> ");
                System.out.flush();
            }
            String line = input.readLine();
            String command =
                    line == null ? "quit" : line.replace('\uFEFF', ' ').strip().toLowerCase(Locale.ROOT);
            if (command.equals("quit") || command.equals("exit")) {
                return;
            }
            try {
                if (!command.isEmpty() && !command.startsWith("#")) {
                    obey(List.of(command.split("\\s+")));
                }
            } catch (Failure | DrillException e) {
                if (!interactive) {
                    throw e;
                }
                System.out.println(e.getMessage());
            }
        }
    }

    private void obey(List<String> words) throws IOException, InterruptedException {
        switch (words.get(0)) {
            case "help" -> System.out.println(HELP);
            case "status" -> printStatus();
            case "kill" -> inflict(words, LocalMember::kill, "is killed");
            case "stop" -> inflict(words, LocalMember::stop, "has stopped");
            case "restart", "start" -> inflict(words, LocalMember::restart, "is starting");
            case "freeze" -> inflict(words, member -> member.freeze(true), "is frozen");
            case "thaw" -> inflict(words, member -> member.freeze(false), "runs again");
            case "isolate" -> inflict(words, ensemble::isolate, "is isolated");
            case "heal" -> {
                ensemble.heal();
                System.out.println("Every link is restored");
            }
            case "wait" -> {
                ensemble.awaitSettled();
                printStatus();
            }
            default ->
                throw new Failure(
                        Halt.BAD_SETTINGS, "There is no command " + Printable.of(words.get(0)) + ". Try: help");
        }
    }

    private void inflict(List<String> words, Fault fault, String outcome) throws IOException {
        if (words.size() != 2) {
            throw new Failure(Halt.BAD_SETTINGS, "Name one member, as in: " + words.get(0) + " leader");
        }
        LocalMember member = ensemble.member(Printable.of(words.get(1)));
        fault.inflict(member);
        System.out.println("Member " + member.id() + " " + outcome);
    }

    void printStatus() {
        int configWidth = ensemble.members().get(0).config().toString().length();
        String row = "%-2s  %-21s  %-11s  %-15s  %-7s  %-" + configWidth + "s  %s%n";
        var table = new StringBuilder(row.formatted("ID", "STATE", "ZXID", "CLIENTS", "PID", "CONFIG", "LOG"));
        for (LocalMember member : ensemble.members()) {
            table.append(row.formatted(
                    member.id(),
                    member.state() + (member.isIsolated() ? ", isolated" : ""),
                    member.status().getOrDefault("Zxid", "-"),
                    member.address(),
                    member.process().map(child -> Long.toString(child.pid())).orElse("-"),
                    member.config(),
                    member.log()));
        }
        System.out.print(table);
    }
}
