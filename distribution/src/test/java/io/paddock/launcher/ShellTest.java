package io.paddock.launcher;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.paddock.drill.Ports;
import io.paddock.drill.Probe;
import io.paddock.launcher.command.SettingsFile;
import io.paddock.shell.link.Frame;
import io.paddock.shell.link.Frame.Kind;
import io.paddock.shell.link.ShellSocket;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The shell of one real server, whose socket's path is longer than an address can be. */
@Timeout(120)
class ShellTest {
    private static Site site;
    private static Launched server;
    private AttachedShell shell;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        site = Site.in(folder.resolve("long".repeat(30)), "logLevel=DEBUG");
        server = site.launch().started();
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @BeforeEach
    void attach() throws IOException {
        shell = new AttachedShell(site.settings());
    }

    @AfterEach
    void detach() throws IOException {
        shell.close();
    }

    @Test
    void onlyTheServersUserCanReachTheSocket() throws IOException {
        Path socket = ShellSocket.of(SettingsFile.at(site.settings()).folder()).path();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(socket.getParent())))
                .isEqualTo("rwx------");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(socket)))
                .isEqualTo("rw-------");
    }

    @Test
    void dataIsStoredAsTypedOrRefused() throws IOException {
        shell.ok("create /data");
        for (String data :
                List.of("007", "1e3", "null", "-5", "@file", "*", "'{\"a\": [$b]}'", "'${sys:user.home}'", "'é\\n'")) {
            assertThat(shell.ok("set /data " + data + "; get /data")).isEqualTo(data.replace("'", ""));
        }
        for (String data : List.of("{\"a\":1}", "{\"a\": 1}", "[1,2]", "$unset")) {
            assertThat(shell.fails("set /data " + data)).contains("single quotes");
        }
        assertThat(shell.ok("set -b /data /wAb; get -b /data")).isEqualTo("/wAb");
        assertThat(shell.ok("get /data")).startsWith("00000000  ff 00 1b").endsWith("...");
        assertThat(shell.ok("set -b /data G1sySg==; get /data")).isEqualTo("\\u001b[2J");
        assertThat(shell.ok("get --json /data"))
                .startsWith("{\"data\":\"\\u001B[2J\",\"encoding\":\"utf-8\",\"stat\":{");
    }

    /** A line that ends in a semicolon always goes through Gogo. */
    @Test
    void aPlainLineDoesWhatGogoWouldDo() throws IOException {
        shell.ok("create /plain");
        for (String data : List.of(
                "007",
                "1e3",
                "null",
                "true",
                "-5",
                "@file",
                ".",
                "a,b:c+d",
                "a//b",
                "//b",
                "a b",
                "' a  b '",
                "\"a  b\"",
                "'{\"a\": [$b, *]}'",
                "'~ # ; | (é) `x` %(1+1)'",
                "'a'b",
                "'a''b'",
                "''",
                "'='",
                "'a\tb'",
                "--help")) {
            String line = "set /plain " + data;
            shell.ok("set /plain before");
            var plain = List.of(shell.run(line), shell.run("get -b /plain"));
            shell.ok("set /plain before");
            assertThat(plain).as(line).containsExactly(shell.run(line + "\n;"), shell.run("get -b /plain;"));
        }
        for (String line : List.of("  LS  /plain ", "zk:stat --json /plain", "get /none", "get", "get -x /plain")) {
            assertThat(shell.run(line)).as(line).isEqualTo(shell.run(line + ";"));
        }
    }

    @Test
    void variablesOutliveAPlainLineAndMayStandInForItsCommand() throws IOException {
        shell.ok("kept = value");
        shell.ok("ls /");
        assertThat(shell.ok("echo $kept")).isEqualTo("value");
        shell.ok("ls = { echo mine $1 }");
        assertThat(shell.ok("ls /")).isEqualTo("mine /");
        shell.ok("echo = true");
        assertThat(shell.run("stat /").err()).contains("+stat /");
    }

    @Test
    void aSubtreeIsDrawnSearchedMeasuredAndDeleted() throws IOException {
        shell.ok("create -p /t/a/x 123; create -e /t/a/y 1; create -c /t/b; create -t 600000 /t/b/z");
        assertThat(shell.ok("tree /t").replaceAll("0x\\w+", "ID").lines())
                .containsExactly("/t", "├── a", "│   ├── x", "│   └── y  (ephemeral of ID)", "└── b", "    └── z");
        assertThat(shell.ok("ls --json /t/")).isEqualTo("[\"a\",\"b\"]");
        assertThat(shell.ok("find /t --name '?' --min-bytes 2")).isEqualTo("/t/a/x");
        assertThat(shell.ok("find /t -d 1")).contains("/t/a").doesNotContain("/t/a/");
        assertThat(shell.ok("tree --depth 1 /t")).contains("a  (children: 2)").doesNotContain("── x");
        assertThat(shell.ok("find /t -e")).isEqualTo("/t/a/y");
        assertThat(shell.ok("du /t").lines())
                .containsExactly("NODES  BYTES  PATH", "    3      4  /t/a", "    2      0  /t/b", "    6      4  /t");
        assertThat(shell.fails("delete /t")).isEqualTo("/t: the node has children");
        assertThat(shell.fails("set -v 7 /t x")).isEqualTo("/t: it is at another version");
        assertThat(shell.fails("deleteall /")).contains("cannot be deleted");
        assertThat(shell.ok("delete -R /t")).isEqualTo("Deleted 6 nodes");
        assertThat(shell.fails("ls /t | grep a")).isEqualTo("/t: no such node");
    }

    @Test
    void aDeepTreeIsListedInPartAndDeleted() throws IOException {
        shell.ok("create -p " + "/d".repeat(200));
        assertThat(shell.ok("ls -R /d | head -n 2").lines()).containsExactly("/d", "/d/d");
        assertThat(shell.ok("deleteall /d")).isEqualTo("Deleted 200 nodes");
    }

    @Test
    void aclsAreObeyedAndABypassIsLogged() throws Exception {
        shell.ok("addauth digest ada:hush-hush; create -p /acl/in secret-data; setacl -R /acl auth::crwda");
        assertThat(shell.ok("whoami; getacl /acl/in"))
                .containsPattern("digest +ada\n")
                .containsPattern("digest +ada:\\S+ +cdrwa");
        try (var stranger = new AttachedShell(site.settings())) {
            assertThat(stranger.fails("get /acl/in")).startsWith("/acl/in: the ACL does not allow it");
            assertThat(stranger.run("find /").err()).contains("/acl: the ACL does not allow reading it", "incomplete");
            assertThat(stranger.fails("addauth nonesuch hush-hush")).contains("nonesuch: the scheme is not installed");
            assertThat(stranger.ok("get --super /acl/in")).isEqualTo("secret-data");
            stranger.ok("deleteall --super /acl");
        }
        server.await("bypasses ACLs for zk:deleteall /acl");
        assertThat(server.output()).doesNotContain("hush-hush", "secret-data");
    }

    @Test
    void felixsOwnCommandsDoNotShowASecretSetting() throws IOException {
        String key = "DigestAuthenticationProvider.superDigest";
        shell.ok("config:set " + key + " 'root:Jq7wMyA/w2Vd5WIDAKdu4OIIFEQ='");
        for (String line : List.of(
                "scr:info io.paddock.auth.digest.DigestProvider",
                "inspect cap service",
                "inspect cap service | grep Digest")) {
            assertThat(shell.ok(line))
                    .as(line)
                    .containsPattern(key + "\\S* = \\(hidden\\)")
                    .doesNotContain("Jq7wMyA");
        }
        shell.ok("config:unset " + key);
    }

    @Test
    void aSessionIsShownKilledAndExplained() throws IOException {
        String id = shell.ok("create -e /mine; stat -w /mine").replaceFirst("(?s).*ephemeralOwner = (\\w+).*", "$1");
        try (var operator = new AttachedShell(site.settings())) {
            assertThat(operator.ok("session:list")).containsPattern(id + " .* in-process");
            assertThat(operator.ok("session:show " + id)).contains("ephemerals:\n/mine", "data  /mine");
            operator.ok("session:kill " + id);
            assertThat(operator.ok("session:ended")).containsPattern(id + " .* killed");
            assertThat(operator.fails("session:show " + id)).endsWith("an operator killed it");
        }
        while (shell.notices.stream().noneMatch(notice -> notice.startsWith("Session " + id + " has ended"))) {
            shell.run("ls /");
        }
        assertThat(shell.fails("get /mine")).isEqualTo("/mine: no such node");
    }

    @Test
    void settingsFeaturesAndStorageAreChanged() throws IOException {
        assertThat(shell.ok("config:set maxCnxns 77")).isEqualTo("maxCnxns=77 is in force");
        assertThat(shell.ok("config:list maxcnxns")).containsPattern("maxCnxns +yes +77 +config:set");
        assertThat(shell.fails("config:set maxCnxns=many")).contains("maxCnxns=many");
        assertThat(shell.ok("config:unset maxCnxns; config:get maxCnxns")).endsWith("\n-1");

        assertThat(shell.ok("feature:uninstall ip; feature:info ip")).containsPattern("installed += no");
        assertThat(shell.ok("feature:install ip; feature:list -i")).containsPattern("\nip +\\S+ +yes");
        assertThat(shell.fails("feature:uninstall paddock-server")).contains("paddock-server");
        Path features = Files.writeString(
                site.folder().resolve("more.xml"),
                "<features name='more'><feature name='extra' version='1.0.0'/></features>");
        assertThat(shell.ok("feature:repo-add " + features)).containsPattern("extra +1.0.0 +no");

        String zxid = shell.ok("create /stored; storage:checkpoint").replaceFirst("(?s).* ", "");
        assertThat(shell.ok("storage:purge; storage:status")).containsPattern("(?s)checkpoints:.*" + zxid);
    }

    @Test
    void felixsCommandsWorkButCannotStopTheServer() throws IOException {
        assertThat(shell.ok("lb -s | grep quorum"))
                .contains("Active", "io.paddock.quorum.zab")
                .hasLineCount(1);
        assertThat(shell.ok("scr:list")).contains("ShellComponent");
        assertThat(shell.ok("headers io.paddock.api")).contains("Bundle-SymbolicName = io.paddock.api");
        for (String line : List.of(
                "stop 0", "felix:STOP -t 0", "stop 00", "update org.apache.felix.framework", "frameworklevel 1")) {
            shell.fails(line);
        }
        shell.fails("start nonesuch");
        assertThat(shell.fails("uninstall io.paddock.storage.file")).contains("holds the data");
        assertThat(shell.run("exit; create /never").status()).isEqualTo(Frame.EXIT);
        assertThat(Probe.ask(new InetSocketAddress(Ports.LOOPBACK, site.port()), "srvr"))
                .contains("standalone");
    }

    @Test
    void theSessionAndItsWatchesOutliveTheServerBundle() throws IOException {
        shell.ok("create -e /kept; get -w /kept; stop io.paddock.server; start io.paddock.server");
        shell.ok("set /kept 1");
        assertThat(shell.notices).singleElement().asString().startsWith("Watch: NodeDataChanged /kept");
    }

    @Test
    void anInterruptStopsOnlyTheCommand() throws IOException {
        shell.ok("name = /watched");
        shell.send(Kind.LINE, "watch -R $name; create /watched/never");
        assertThat(shell.next().text()).startsWith("Watching /watched");
        try (var other = new AttachedShell(site.settings())) {
            other.ok("create /watched");
        }
        assertThat(shell.next().text()).startsWith("NodeCreated /watched at 0x");
        shell.send(Kind.INTERRUPT, "");
        assertThat(shell.finish().status()).isEqualTo("130");
        assertThat(shell.ok("ls --json $name")).isEqualTo("[]");
    }

    @Test
    void anInterruptStopsAPlainLineAndNoLaterOne() throws IOException {
        shell.ok("create /calm");
        shell.send(Kind.LINE, "watch /calm");
        assertThat(shell.next().text()).startsWith("Watching /calm");
        shell.send(Kind.INTERRUPT, "");
        assertThat(shell.finish().status()).isEqualTo("130");
        assertThat(shell.ok("ls --json /calm")).isEqualTo("[]");
        shell.send(Kind.INTERRUPT, "");
        assertThat(shell.ok("ls --json /calm")).isEqualTo("[]");
    }

    @Test
    void completionOffersCommandsOptionsKeysAndEscapedPaths() throws IOException {
        shell.ok("create -p '/c/a b;c/leaf'; create /c/another");
        assertThat(shell.complete("", "ses")).containsExactly("session:");
        assertThat(shell.complete("lb | ", "zk:getac")).containsExactly("zk:getacl");
        assertThat(shell.complete("ls ", "--s")).containsExactly("--super");
        assertThat(shell.complete("config:get ", "tickT")).containsExactly("tickTime");
        assertThat(shell.complete("ls -s ", "/c/a")).containsExactly("/c/a\\ b\\;c/", "/c/another");
        assertThat(shell.complete("ls ", "/c/a\\ b\\;c/")).containsExactly("/c/a\\ b\\;c/leaf");
        assertThat(shell.ok("ls /c/a\\ b\\;c/")).isEqualTo("leaf");
        assertThat(shell.complete("ls ", "/missing/")).isEmpty();
    }

    @Test
    void oneCommandTakesItsArgumentsAsTheyAreAndSetsTheExitStatus() throws Exception {
        String data = "{\"a\": '$b'}; (c) | \\d *";
        assertThat(once("zk:create", "/once", data)).isEqualTo("0: Created /once");
        assertThat(shell.ok("get /once")).isEqualTo(data);
        assertThat(once("zk:create -e /once/brief; zk:get /missing"))
                .isEqualTo("1: Created /once/brief\n/missing: no such node");
        assertThat(shell.ok("ls /once")).isEmpty();
        assertThat(once("list")).startsWith("2: There is no command list. Try: config:list");
    }

    @Test
    void aScriptStopsAtItsFirstFailure() throws Exception {
        Path script = Files.writeString(
                site.folder().resolve("script"), "\uFEFFcreate /s 1\r\n\r\n# Again\r\ncreate /s\r\nset /s 2\r\n");
        try (var run = new Launched(
                Launched.paddock("shell", "--config=" + site.settings()).redirectInput(script.toFile()))) {
            assertThat(run.exitStatus()).isEqualTo(1);
            assertThat(run.output()).isEqualTo("Created /s\n/s: the node exists already");
        }
        assertThat(shell.ok("get /s")).isEqualTo("1");
    }

    @Test
    void aLongScriptRunsInOrderAndNothingAfterItsFailure() throws Exception {
        String script = IntStream.range(0, 200)
                .mapToObj(line -> line == 100 ? "delete /missing\n" : "create -p /long/" + line + "\n")
                .collect(joining());
        Path file = Files.writeString(site.folder().resolve("script"), script);
        Files.write(file, new byte[] {(byte) 0xFF}, APPEND);
        try (var run = new Launched(
                Launched.paddock("shell", "--config=" + site.settings()).redirectInput(file.toFile()))) {
            assertThat(run.exitStatus()).isEqualTo(1);
            assertThat(run.output().lines().filter(line -> line.startsWith("Created")))
                    .containsExactlyElementsOf(IntStream.range(0, 100)
                            .mapToObj(line -> "Created /long/" + line)
                            .toList());
        }
        assertThat(shell.ok("ls /long")).contains("99").doesNotContain("101");
    }

    @Test
    void aScriptStopsWhereItsOutputCannotBeWritten() throws Exception {
        shell.ok("create /unsaved " + "x".repeat(200_000));
        Path script = Files.writeString(site.folder().resolve("script"), "get /unsaved\ndelete /unsaved\n");
        Process run = Launched.paddock("shell", "--config=" + site.settings())
                .redirectInput(script.toFile())
                .start();
        try {
            assertThat(run.getInputStream().read()).isEqualTo('x');
            run.getInputStream().close();

            assertThat(run.onExit()).succeedsWithin(Duration.ofSeconds(30));
            assertThat(run.exitValue()).isEqualTo(1);
        } finally {
            run.destroy();
        }
        assertThat(shell.ok("get /unsaved")).hasSize(200_000);
    }

    @Test
    void aScriptInAnOpenPipeEndsAtItsFailure() throws Exception {
        Process run = Launched.paddock("shell", "--config=" + site.settings()).start();
        try (var script = run.outputWriter()) {
            script.append("delete /missing\n").flush();

            assertThat(run.onExit()).succeedsWithin(Duration.ofSeconds(30));
            assertThat(run.exitValue()).isEqualTo(1);
        } finally {
            run.destroy();
        }
    }

    @Test
    void aPersonCompletesInterruptsRecallsAndLeaves() throws Exception {
        shell.ok("create -p /terminal/greeting hello-there");
        try (var terminal =
                new PseudoTerminal("shell", "--config", site.settings().toString())) {
            terminal.atPrompt("zk:get /termi\tgr\t\r").expect("hello-there");
            terminal.atPrompt("watch /terminal\r").expect("Watching").type("\003");
            terminal.atPrompt("addauth digest ada:typed-secret\r").expect("typed-secret");
            terminal.atPrompt("\033OA\033OA\033OA\r").expect("hello-there");
            terminal.atPrompt("\004");
            assertThat(terminal.exitStatus()).isZero();
        }
        assertThat(SettingsFile.at(site.settings()).folder().platform().resolve("shell/history"))
                .content()
                .contains("zk:get /terminal/greeting")
                .doesNotContain("typed-secret");
        assertThat(server.handle().isAlive()).isTrue();
    }

    @Test
    void updatingTheShellAndTheClientLeaksNothing() throws Exception {
        for (int i = 0; i < 6; i++) {
            shell.ok("create -s -e /leak-; get -w /; ls --json");
            shell.send(Kind.LINE, i % 2 == 0 ? "update io.paddock.shell" : "update io.paddock.client");
            assertThatThrownBy(() -> {
                        while (true) {
                            shell.next();
                        }
                    })
                    .isInstanceOf(IOException.class);
            shell.close();
            shell = reattach();
        }
        assertThat(shell.ok("find / -d 1 --name leak-*")).isEmpty();
        assertThat(jcmd("Thread.print").filter(line -> line.matches("\"paddock-(shell|clients|shell-input)\".*")))
                .hasSize(3);
        // A client's callback thread lingers for a second, and a class loader takes more than one collection to go.
        for (int tries = 0; tries < 20 && loadedCopies().size() > 4; tries++) {
            Thread.sleep(200);
        }
        assertThat(loadedCopies()).hasSize(4);
    }

    /** A line for each loaded copy of two classes of the shell and two of the client. */
    private static List<String> loadedCopies() throws Exception {
        return jcmd("GC.class_histogram")
                .filter(line -> line.matches(".*\\.(ShellComponent|ClientComponent|Frame\\$Kind|Watches\\$Kind)"))
                .toList();
    }

    private static AttachedShell reattach() throws InterruptedException {
        while (true) {
            try {
                return new AttachedShell(site.settings());
            } catch (IOException notYet) {
                Thread.sleep(10);
            }
        }
    }

    private static Stream<String> jcmd(String command) throws Exception {
        try (var run = new Launched(new ProcessBuilder(
                System.getProperty("java.home") + "/bin/jcmd",
                Long.toString(server.handle().pid()),
                command))) {
            assertThat(run.exitStatus()).isZero();
            return run.output().lines();
        }
    }

    private static String once(String... words) throws Exception {
        String[] arguments = Stream.concat(
                        Stream.of("shell", "--config", site.settings().toString()), Stream.of(words))
                .toArray(String[]::new);
        try (var run = new Launched(Launched.paddock(arguments))) {
            return run.exitStatus() + ": " + run.output();
        }
    }
}
