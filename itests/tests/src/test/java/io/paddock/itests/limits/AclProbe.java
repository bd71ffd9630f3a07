package io.paddock.itests.limits;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.paddock.itests.support.Opcode;
import io.paddock.itests.support.RawClient;
import io.paddock.itests.support.RawClient.Reply;
import io.paddock.itests.support.Request;
import io.paddock.itests.support.Request.Acl;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Tries every operation on nodes with one ACL, and notes all that the client learns.
 *
 * @param top a path of its own
 * @param keeper a super user on the same server
 */
record AclProbe(String top, RawClient subject, RawClient keeper, List<Acl> acl) {
    static final int READ = 1;
    static final int WRITE = 2;
    static final int CREATE = 4;
    static final int DELETE = 8;
    static final int ADMIN = 16;
    static final int ALL = READ | WRITE | CREATE | DELETE | ADMIN;

    /** The answer is the same whatever the ACL, or is left to the comparison. */
    static final int UNGUARDED = 0;

    private static final int STAT_BYTES = 68;
    private static final int MULTI_END_BYTES = 9;
    private static final byte[] DATA = "secret".getBytes(ISO_8859_1);
    private static final List<String> NONE = List.of();

    /**
     * A request about a node that has the child {@code c}.
     *
     * @param needs the permissions of which any one lets it through
     */
    record Attempt(String name, int needs, Function<String, Request> request) {}

    /** What a request brought, and the events that changes of its node brought later. */
    record Seen(int error, String body, List<String> events) {}

    static final List<Attempt> ATTEMPTS = List.of(
            new Attempt("exists", READ, node -> Opcode.EXISTS.with(node, true)),
            new Attempt("getData", READ, node -> Opcode.GET_DATA.with(node, true)),
            new Attempt("getChildren", READ, node -> Opcode.GET_CHILDREN.with(node, true)),
            new Attempt("getChildren2", READ, node -> Opcode.GET_CHILDREN2.with(node, true)),
            new Attempt("getAllChildrenNumber", READ, node -> Opcode.GET_ALL_CHILDREN_NUMBER.with(node)),
            new Attempt("getACL", READ | ADMIN, node -> Opcode.GET_ACL.with(node)),
            new Attempt("setData", WRITE, node -> Opcode.SET_DATA.with(node, DATA, -1)),
            new Attempt("setData, wrong version", WRITE, node -> Opcode.SET_DATA.with(node, DATA, 7)),
            new Attempt("setACL", ADMIN, node -> Opcode.SET_ACL.with(node, Request.OPEN, -1)),
            new Attempt("setACL, wrong version", ADMIN, node -> Opcode.SET_ACL.with(node, Request.OPEN, 7)),
            new Attempt("create", CREATE, node -> Opcode.CREATE.with(node + "/x", DATA, Request.OPEN, 0)),
            new Attempt("create, existing", CREATE, node -> Opcode.CREATE.with(node + "/c", DATA, Request.OPEN, 0)),
            new Attempt("create2", CREATE, node -> Opcode.CREATE2.with(node + "/x", DATA, Request.OPEN, 3)),
            new Attempt(
                    "createContainer",
                    CREATE,
                    node -> Opcode.CREATE_CONTAINER.with(node + "/x", DATA, Request.OPEN, 4)),
            new Attempt(
                    "createTTL", CREATE, node -> Opcode.CREATE_TTL.with(node + "/x", DATA, Request.OPEN, 5, 900_000L)),
            new Attempt("delete", DELETE, node -> Opcode.DELETE.with(node + "/c", -1)),
            new Attempt("delete, missing", DELETE, node -> Opcode.DELETE.with(node + "/x", -1)),
            new Attempt("delete, wrong version", DELETE, node -> Opcode.DELETE.with(node + "/c", 7)),
            new Attempt("multi check", READ, node -> multi(Opcode.CHECK.with(node, 7))),
            new Attempt("multi setData", WRITE, node -> multi(Opcode.SET_DATA.with(node, DATA, -1))),
            new Attempt("multi create", CREATE, node -> multi(Opcode.CREATE.with(node + "/x", DATA, Request.OPEN, 0))),
            new Attempt("multi delete", DELETE, node -> multi(Opcode.DELETE.with(node + "/c", -1))),
            new Attempt("multiRead getData", READ, node -> multiRead(Opcode.GET_DATA.with(node, true))),
            new Attempt("multiRead getChildren", READ, node -> multiRead(Opcode.GET_CHILDREN.with(node, true))),
            new Attempt("delete, not empty", UNGUARDED, node -> Opcode.DELETE.with(node, -1)),
            new Attempt("setACL, invalid", UNGUARDED, node -> Opcode.SET_ACL.with(node, NONE, -1)),
            new Attempt("exists, missing", UNGUARDED, node -> Opcode.EXISTS.with(node + "/later", true)),
            new Attempt("getData, missing", UNGUARDED, node -> Opcode.GET_DATA.with(node + "/later", true)),
            new Attempt("sync", UNGUARDED, node -> Opcode.SYNC.with(node)),
            new Attempt("getEphemerals", UNGUARDED, node -> Opcode.GET_EPHEMERALS.with(node + "/")),
            new Attempt("checkWatches", UNGUARDED, node -> Opcode.CHECK_WATCHES.with(node, 3)),
            new Attempt("removeWatches", UNGUARDED, node -> Opcode.REMOVE_WATCHES.with(node, 3)),
            new Attempt("addWatch", UNGUARDED, node -> Opcode.ADD_WATCH.with(node, 0)),
            new Attempt("addWatch, recursive", UNGUARDED, node -> Opcode.ADD_WATCH.with(node, 1)),
            new Attempt(
                    "setWatches, missed",
                    UNGUARDED,
                    node -> Opcode.SET_WATCHES.with(0L, List.of(node), List.of(node + "/c"), List.of(node))),
            new Attempt(
                    "setWatches2",
                    UNGUARDED,
                    node -> Opcode.SET_WATCHES2.with(
                            Long.MAX_VALUE,
                            List.of(node),
                            List.of(node + "/later"),
                            List.of(node),
                            NONE,
                            List.of(node + "/c"))));

    private static Request multi(Request item) {
        return Request.batch(Opcode.MULTI, List.of(item));
    }

    private static Request multiRead(Request item) {
        return Request.batch(Opcode.MULTI_READ, List.of(item));
    }

    /** Each attempt has a node of its own. */
    Map<Attempt, Seen> run() throws IOException {
        List<String> nodes = ATTEMPTS.stream().map(this::nodeOf).toList();
        keeper.call(Opcode.CREATE.with(top, DATA, Request.OPEN, 0));
        asKeeper(nodes.stream().flatMap(node -> Stream.of(create(node), create(node + "/c"))));

        List<String> events = new ArrayList<>();
        List<Reply> replies = ask(
                ATTEMPTS.stream()
                        .map(each -> each.request().apply(nodeOf(each)))
                        .toList(),
                events);
        asKeeper(nodes.stream()
                .flatMap(node -> Stream.of(
                        Opcode.SET_DATA.with(node, DATA, -1),
                        create(node + "/later"),
                        Opcode.SET_DATA.with(node + "/later", DATA, -1),
                        Opcode.DELETE.with(node + "/later", -1))));
        // A node's last ACL decides who hears of its end.
        asKeeper(ATTEMPTS.stream()
                .filter(each -> each.name().contains("Watch"))
                .map(this::nodeOf)
                .flatMap(node -> Stream.of(Opcode.DELETE.with(node + "/c", -1), Opcode.DELETE.with(node, -1))));
        ask(List.of(Opcode.SYNC.with("/")), events);

        Map<Attempt, Seen> seen = new LinkedHashMap<>();
        for (int i = 0; i < ATTEMPTS.size(); i++) {
            Attempt attempt = ATTEMPTS.get(i);
            String node = text(nodes.get(i).getBytes(ISO_8859_1));
            Reply reply = replies.get(i);
            seen.put(
                    attempt,
                    new Seen(
                            errorOf(attempt, reply),
                            text(withoutTimes(attempt, reply.body())),
                            events.stream()
                                    .filter(event -> event.contains(node))
                                    .toList()));
        }
        return seen;
    }

    private String nodeOf(Attempt attempt) {
        return top + "/n" + (100 + ATTEMPTS.indexOf(attempt));
    }

    private Request create(String path) {
        return Opcode.CREATE.with(path, DATA, acl, 0);
    }

    private void asKeeper(Stream<Request> changes) throws IOException {
        Reply reply = keeper.call(Request.batch(Opcode.MULTI, changes.toList()));
        if (reply.reader().readInt() == -1) {
            throw new AssertionError("The super user's multi failed: " + text(reply.body()));
        }
    }

    private List<Reply> ask(List<Request> requests, List<String> events) throws IOException {
        subject.send(requests);
        List<Reply> replies = new ArrayList<>();
        while (replies.size() < requests.size()) {
            Reply reply = subject.receive().orElseThrow();
            if (reply.xid() == RawClient.EVENT_XID) {
                events.add(text(reply.body()));
            } else {
                replies.add(reply);
            }
        }
        return replies;
    }

    /** That of a multi is in its item, after the type and a flag. */
    private static int errorOf(Attempt attempt, Reply reply) {
        if (!attempt.name().startsWith("multi")) {
            return reply.error();
        }
        var item = reply.reader();
        item.readRaw(Integer.BYTES + 1);
        return item.readInt();
    }

    /** Blanks a stat's zxids, times and owner, and keeps its versions and counts. */
    private static byte[] withoutTimes(Attempt attempt, byte[] body) {
        int end = body.length - (attempt.name().startsWith("multi") ? MULTI_END_BYTES : 0);
        byte[] blanked = body.clone();
        // No answer without a stat is as long as one.
        if (end >= STAT_BYTES) {
            int stat = end - STAT_BYTES;
            Arrays.fill(blanked, stat, stat + 32, (byte) 0);
            Arrays.fill(blanked, stat + 44, stat + 52, (byte) 0);
            Arrays.fill(blanked, stat + 60, end, (byte) 0);
        }
        return blanked;
    }

    private String text(byte[] bytes) {
        return URLEncoder.encode(new String(bytes, ISO_8859_1).replace(top, "/top"), ISO_8859_1);
    }
}
