package io.paddock.itests.admin;

import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.harness.Await;
import io.paddock.harness.Cluster;
import io.paddock.harness.Product;
import io.paddock.harness.Server;
import io.paddock.itests.support.Client;
import io.paddock.itests.support.Servers;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.ZooKeeper;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Asks Paddock and ZooKeeper 3.9.6 every word and command, after the same requests, and compares the shapes. */
class ZooKeeperShapesTest {
    private static final List<String> ORDERED_WORDS =
            words("ruok isro srvr conf envi dirs hash wchs wchc wchp gtmk stmk________");

    /** Neither server lists connections in any order. */
    private static final List<String> UNORDERED_WORDS = words("stat cons dump crst cons srst");

    private static final List<String> ALIASES = words(
            "mntr srvr stat cons conf config lead isro obsr wchs wchc wchp lsnp env envi sysp icfg gtmk stmk srst crst orst");

    private static final List<String> KEYS = words(
            "version server_state avg_latency min_latency max_latency packets_received"
                    + " packets_sent num_alive_connections outstanding_requests znode_count watch_count ephemerals_count"
                    + " approximate_data_size open_file_descriptor_count max_file_descriptor_count uptime global_sessions"
                    + " local_sessions auth_failed_count last_client_response_size min_client_response_size"
                    + " max_client_response_size peer_state quorum_size learners synced_followers synced_non_voting_followers"
                    + " leader_uptime last_proposal_size min_proposal_size max_proposal_size observer_master_id avg_fsynctime"
                    + " cnt_fsynctime p99_readlatency sum_updatelatency max_election_time commit_count digest_mismatches_count");

    private static final List<String> EQUAL_KEYS =
            words("server_state peer_state znode_count watch_count ephemerals_count"
                    + " global_sessions quorum_size learners synced_followers synced_observers num_alive_connections");

    /** Counts of the link to an observer, which Paddock does not keep. */
    private static final Pattern LINK_COUNTS = Pattern.compile(
            "\\.observers\\[]\\.(established|queued_packets_size|packets_received|packets_sent|requests):.*");

    private static final String ANYBODY = "digest ada:secret";

    @RegisterExtension
    static final Servers SERVERS = new Servers();

    private final SoftAssertions softly = new SoftAssertions();

    @Test
    void aStandaloneServerAnswersAlike() throws Exception {
        List<Cluster> both = startBoth(plan -> plan);
        compare(both.get(0).server(1), both.get(1).server(1));
        softly.assertThat(Mntr.of(both.get(0).server(1)).get("approximate_data_size"))
                .isEqualTo(Mntr.of(both.get(1).server(1)).get("approximate_data_size"));
        softly.assertAll();
    }

    @Test
    @Tag("long")
    void leadersFollowersObserversAndServersWithoutAQuorumAnswerAlike() throws Exception {
        List<Cluster> both = startBoth(plan -> plan.voters(2).observers(1).set("leaderTimeout", "10000"));
        Cluster paddock = both.get(0);
        Cluster zooKeeper = both.get(1);
        compare(paddock.leader(), zooKeeper.leader());
        compare(paddock.followers().get(0), zooKeeper.followers().get(0));
        compare(paddock.server(3), zooKeeper.server(3));
        softly.assertThat(Mntr.of(paddock.leader()))
                .containsEntry("followers", "2")
                .containsEntry("pending_syncs", "0");
        for (Cluster cluster : both) {
            cluster.server(2).kill();
            Await.until("the quorum to be lost", () -> cluster.server(1).mode().isEmpty());
        }
        compareAnswers(paddock.server(1), zooKeeper.server(1), "no quorum");
        softly.assertAll();
    }

    private static List<Cluster> startBoth(UnaryOperator<Cluster.Plan> shape) {
        List<Cluster> both = Stream.of(Product.PADDOCK, Product.ZOOKEEPER)
                .map(product -> SERVERS.own(shape.apply(Servers.plan(product).set("admin.enableServer", "true"))
                        .create()))
                .toList();
        both.forEach(cluster -> cluster.servers().forEach(Server::start));
        both.forEach(Cluster::startAll);
        return both;
    }

    private void compare(Server paddock, Server zooKeeper) throws Exception {
        String mode = zooKeeper.mode().orElseThrow();
        use(paddock, "/" + mode);
        use(zooKeeper, "/" + mode);
        Map<String, String> ours = Mntr.of(paddock);
        Map<String, String> theirs = Mntr.of(zooKeeper);
        softly.assertThat(paddock.ask("mntr")).matches("(?s)zk_version\t.*?\nzk_server_state\t.*\n");
        softly.assertThat(ours)
                .as(mode)
                .containsKeys(KEYS.stream().filter(theirs::containsKey).toArray(String[]::new));
        theirs.keySet().stream()
                .filter(ours::containsKey)
                .forEach(key -> softly.assertThat(Shapes.ofText(ours.get(key)))
                        .as(mode + " " + key)
                        .isEqualTo(Shapes.ofText(theirs.get(key))));
        EQUAL_KEYS.stream()
                .filter(key -> theirs.containsKey(key) && !theirs.get(key).equals("null"))
                .forEach(key ->
                        softly.assertThat(ours.get(key)).as(mode + " " + key).isEqualTo(theirs.get(key)));
        softly.assertThat(Http.get(paddock, "/commands/monitor").json().fieldNames())
                .toIterable()
                .containsAll(ours.keySet());
        compareAnswers(paddock, zooKeeper, mode);
    }

    /** Leaves a session with an ephemeral node and watches, and passes a zxid that has a digest. */
    private static void use(Server server, String path) throws Exception {
        Client client = SERVERS.connect(server);
        ZooKeeper zk = client.zk();
        client.create(path, CreateMode.EPHEMERAL);
        for (int i = 0; i < 130; i++) {
            zk.setData(path, new byte[i], -1, (code, at, context, stat) -> {}, null);
        }
        zk.getChildren("/zookeeper", true);
        zk.getData(path, true, null);
    }

    private void compareAnswers(Server paddock, Server zooKeeper, String mode) throws IOException {
        String index = Http.get(zooKeeper, "/commands").text();
        softly.assertThat(Http.get(paddock, "/commands").text()).isEqualTo(index);
        List<String> commands = Pattern.compile(">(\\w+)</a>")
                .matcher(index)
                .results()
                .map(link -> link.group(1))
                .toList();
        assertThat(commands).hasSizeGreaterThan(25);
        for (String word : ORDERED_WORDS) {
            softly.assertThat(Shapes.ofText(paddock.ask(word)))
                    .as(mode + " " + word)
                    .isEqualTo(Shapes.ofText(zooKeeper.ask(word)));
        }
        for (String word : UNORDERED_WORDS) {
            softly.assertThat(Shapes.ofText(paddock.ask(word)))
                    .as(mode + " " + word)
                    .containsExactlyInAnyOrderElementsOf(Shapes.ofText(zooKeeper.ask(word)));
        }
        // Resets come last, so that the others have something to show.
        List<String> all = Stream.of(commands, ALIASES, words("unknown stmk?traceMask=x stmk?traceMask=306"))
                .flatMap(List::stream)
                .sorted(Comparator.comparing(name -> name.matches(".*(reset|rst)")))
                .toList();
        for (String command : all) {
            compareCommand(paddock, zooKeeper, command, mode + " " + command);
        }
    }

    private void compareCommand(Server paddock, Server zooKeeper, String command, String title) throws IOException {
        // With credentials, these two give no JSON.
        String credentials = command.equals("snapshot") || command.equals("restore") ? null : ANYBODY;
        Http ours = Http.get(paddock.adminUrl("/commands/" + command), credentials);
        Http theirs = Http.get(zooKeeper.adminUrl("/commands/" + command), credentials);
        if (title.matches("no quorum (stmk|set_trace_mask).*")
                || (title.startsWith("no quorum") && theirs.status() == 500)) {
            // Paddock trusts no ACL without a leader, and some of ZooKeeper's commands then throw.
            softly.assertThat(ours.json().get("error").asText()).as(title).endsWith("not currently serving requests");
            return;
        }
        softly.assertThat(ours.status()).as(title).isEqualTo(theirs.status());
        softly.assertThat(ours.json().get("command"))
                .as(title)
                .isEqualTo(theirs.json().get("command"));
        softly.assertThat(ours.json().get("error"))
                .as(title)
                .isEqualTo(theirs.json().get("error"));
        Set<String> expected = Shapes.ofJson(theirs.json());
        Set<String> actual = Shapes.ofJson(ours.json());
        if (theirs.json().get("command").asText().matches("monitor|system_properties")) {
            // Each server has keys of its own. The ones that monitors rely on are checked through mntr.
            Function<Set<String>, Set<String>> paths =
                    shape -> shape.stream().map(each -> each.split(":", 2)[0]).collect(Collectors.toSet());
            Set<String> shared = paths.apply(actual);
            shared.retainAll(paths.apply(expected));
            Stream.of(actual, expected)
                    .forEach(shape -> shape.removeIf(each -> !shared.contains(each.split(":", 2)[0])));
        }
        // ZooKeeper forgets its settings' text in an ensemble.
        if (expected.remove(".initial_configuration: NULL")) {
            expected.add(".initial_configuration: STRING");
        }
        expected.removeIf(LINK_COUNTS.asMatchPredicate());
        softly.assertThat(actual).as(title).containsExactlyInAnyOrderElementsOf(expected);
    }

    private static List<String> words(String text) {
        return List.of(text.split(" ", -1));
    }
}
