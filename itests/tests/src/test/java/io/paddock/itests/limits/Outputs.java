package io.paddock.itests.limits;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.paddock.harness.Server;
import io.paddock.itests.support.Launcher;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.cli.CliCommand;
import org.apache.zookeeper.cli.CliException;
import org.apache.zookeeper.cli.DelQuotaCommand;
import org.apache.zookeeper.cli.ListQuotaCommand;
import org.apache.zookeeper.cli.SetQuotaCommand;

/** Runs a command of either product's shell, and returns what it prints. */
final class Outputs {
    private Outputs() {}

    static String ofShell(Server server, String line) throws IOException {
        return Launcher.shell(server, line.split(" ", -1));
    }

    /** One of zkCli's three quota commands. */
    static String ofZkCli(ZooKeeper zk, String line) throws CliException {
        String[] words = line.split(" ", -1);
        CliCommand command = switch (words[0]) {
            case "setquota" -> new SetQuotaCommand();
            case "delquota" -> new DelQuotaCommand();
            default -> new ListQuotaCommand();
        };
        var printed = new ByteArrayOutputStream();
        var out = new PrintStream(printed, true, UTF_8);
        command.setZk(zk);
        command.setOut(out);
        command.setErr(out);
        command.parse(words).exec();
        return printed.toString(UTF_8);
    }
}
