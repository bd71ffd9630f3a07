package io.paddock.launcher.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.paddock.launcher.command.Failure;
import io.paddock.shell.link.Frame;
import io.paddock.shell.link.Frame.Kind;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.regex.Pattern;

/** Runs lines in order, up to the first failure. Writes are sent ahead, so that the server does not wait for the next. */
final class ShellScript {
    private static final int MOST_LINES_AHEAD = 16;

    /** Any other line may print data, and nothing may follow it until that has been written. */
    private static final Pattern LONE_WRITE = Pattern.compile("(?:zk:)?(?:create|set|delete) [^;|()]*");

    private final ShellConnection server;
    private int unanswered;
    private int status;

    ShellScript(ShellConnection server) {
        this.server = server;
    }

    /** Returns the exit status. */
    int run(InputStream script) throws IOException, InterruptedException {
        var input = new BufferedReader(new InputStreamReader(script, UTF_8));
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            post(line);
            // Whoever feeds a pipe may be waiting for a failure before they write more.
            boolean sendsAhead = LONE_WRITE.matcher(line).matches() && input.ready();
            if (!awaitAllBut(sendsAhead ? MOST_LINES_AHEAD : 0)) {
                break;
            }
        }
        awaitAllBut(0);
        return status;
    }

    private void post(String line) throws IOException, InterruptedException {
        try {
            ShellCommand.requireText(line, "The input is not UTF-8");
            server.post(new Frame(Kind.SCRIPT_LINE, line.startsWith("\uFEFF") ? line.substring(1) : line));
            unanswered++;
        } catch (Failure | IOException badLine) {
            // It matters only if the script gets that far.
            if (awaitAllBut(0)) {
                throw badLine;
            }
        }
    }

    /** Returns whether the script goes on. */
    private boolean awaitAllBut(int lines) throws InterruptedException {
        for (; goesOn() && unanswered > lines; unanswered--) {
            status = server.awaitStatus();
        }
        return goesOn();
    }

    private boolean goesOn() {
        return status == 0 && !server.isLeaving();
    }
}
