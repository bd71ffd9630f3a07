package io.paddock.launcher.lock;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.ProcessBuilder.Redirect;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The command of {@code paddock lock}, in a process group of its own where there is {@code setsid}. Java cannot signal a
 * group, so a small shell does that. The shell also ends the group if this process dies, even by SIGKILL.
 */
final class Job {
    /** {@code bin/paddock} puts the words in the environment, which Java passes on even if it cannot decode it. */
    private static final String RUN = """
            paddock_words=$1 paddock_word=0
            shift
            while [ $((paddock_word += 1)) -le "$paddock_words" ]; do
              eval "set -- \\"\\$@\\" \\"\\$PADDOCK_WORD_$paddock_word\\""
              unset "PADDOCK_WORD_$paddock_word"
            done
            exec "$@"
            """;

    private static final String GUARD = """
            trap '' HUP INT QUIT TERM TSTP
            read -r pid || exit
            send() { kill -s "$1" -- "-$pid" || kill -s "$1" "$pid"; }
            while read -r signal; do
              [ "$signal" = done ] && exit
              send "$signal"
            done
            send TERM && sleep 1 && send KILL
            """;

    private static final long POLL_MILLIS = 10;

    private final List<String> setsid = findSetsid();
    private final Process guard;
    private final PrintStream orders;
    private final Process process;

    /** {@code secret} names a variable that is kept from the command. */
    Job(int words, Map<String, String> variables, String secret) throws IOException {
        ProcessBuilder guarding = shell(GUARD).redirectOutput(Redirect.DISCARD).redirectError(Redirect.DISCARD);
        guarding.environment().keySet().retainAll(Set.of("PATH"));
        guard = guarding.start();
        orders = new PrintStream(guard.getOutputStream(), true, US_ASCII);
        ProcessBuilder running = shell(RUN, "paddock", Integer.toString(words)).inheritIO();
        running.environment().putAll(variables);
        running.environment().remove(secret);
        process = running.start();
        orders.println(process.pid());
    }

    private static List<String> findSetsid() {
        return Stream.of("/usr/bin/setsid", "/bin/setsid")
                .filter(path -> new File(path).canExecute())
                .limit(1)
                .toList();
    }

    private ProcessBuilder shell(String... scriptAndArguments) {
        var command = new ArrayList<>(setsid);
        command.addAll(List.of("/bin/sh", "-c"));
        command.addAll(List.of(scriptAndArguments));
        return new ProcessBuilder(command);
    }

    Process process() {
        return process;
    }

    void signal(String name) {
        orders.println(name);
    }

    /** Asks the command and all that it started to end, and kills what is left after {@code grace}. */
    void end(Duration grace) throws InterruptedException {
        long start = System.nanoTime();
        // A descendant may have left the group, and an orphan is in the group but no longer a descendant.
        var family = new ArrayList<>(process.descendants().toList());
        signal("TERM");
        if (setsid.isEmpty()) {
            family.forEach(ProcessHandle::destroy);
        }
        family.add(process.toHandle());
        while (System.nanoTime() - start < grace.toNanos() && family.stream().anyMatch(ProcessHandle::isAlive)) {
            Thread.sleep(POLL_MILLIS);
        }
        family.addAll(process.descendants().toList());
        signal("KILL");
        family.forEach(ProcessHandle::destroyForcibly);
        letGo();
        process.waitFor();
    }

    /** Leaves alone whatever is still running. */
    void letGo() throws InterruptedException {
        orders.println("done");
        guard.waitFor();
    }
}
