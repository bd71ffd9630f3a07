package io.paddock.itests.differential;

import static io.paddock.itests.support.Opcode.*;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.paddock.itests.support.Opcode;
import io.paddock.itests.support.Request;
import io.paddock.itests.support.Request.Acl;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.zookeeper.server.auth.DigestAuthenticationProvider;

/** Requests over a tree so small that they often collide. Most are valid, and every field is sometimes not. */
final class RandomRequests {
    static final String SUPER_CREDENTIALS = "super:secret";

    private static final long HOUR_MILLIS = 3_600_000;
    private static final int ALL = 31;

    private final Random random;
    private final String root;

    RandomRequests(Random random, String root) {
        this.random = random;
        this.root = root;
    }

    /** A request that leaves the connection open and keeps its place in a pipeline. */
    Request next() {
        return bearable(this::any);
    }

    private static Request bearable(Supplier<Request> source) {
        return Stream.generate(source)
                .filter(request -> !Differences.tripsZooKeeper(request))
                .findFirst()
                .orElseThrow();
    }

    private Request any() {
        int kind = random.nextInt(100);
        Request request =
                kind < 40 ? write() : kind < 52 ? multi() : kind < 82 ? read() : kind < 95 ? watch() : other();
        if (oneIn(40)) {
            return request.truncatedBy(1 + random.nextInt(12));
        }
        return oneIn(40) ? request.followedBy(random.nextInt()) : request;
    }

    Request auth() {
        return bearable(this::anyAuth);
    }

    private Request anyAuth() {
        if (oneIn(8)) {
            return AUTH.with(0, pick("ip", "ip", "world", "auth", "nonesuch", "super", null), pick(bytes("x"), null));
        }
        return AUTH.with(
                0,
                "digest",
                bytes(pick("ada:1", "ada:1", "bob:2", "bob:2", "ada:wrong", "nocolon", SUPER_CREDENTIALS)));
    }

    /** A request after which the server closes the connection. */
    Request fatal() {
        return pick(CLOSE_SESSION.with(), CLOSE_SESSION.with(), UNKNOWN.with(), CHECK.with(path(), -1));
    }

    Request setWatches() {
        return bearable(this::anySetWatches);
    }

    private Request anySetWatches() {
        Object since = pick(Step.LAST_SEEN_ZXID, Step.LAST_SEEN_ZXID, Step.LAST_SEEN_ZXID, 0L, Long.MAX_VALUE);
        return random.nextBoolean()
                ? SET_WATCHES.with(since, paths(), paths(), paths())
                : SET_WATCHES2.with(since, paths(), paths(), paths(), paths(), paths());
    }

    private Request write() {
        return oneIn(8) ? SET_ACL.with(path(), acl(), version()) : change();
    }

    private Request change() {
        return switch (random.nextInt(4)) {
            case 0 -> DELETE.with(path(), version());
            case 1 -> SET_DATA.with(path(), data(), version());
            default -> create();
        };
    }

    private Request create() {
        Opcode opcode = pick(CREATE, CREATE, CREATE, CREATE2, CREATE2, CREATE2, CREATE_CONTAINER, CREATE_TTL);
        int fitting =
                opcode == CREATE_CONTAINER ? 4 : opcode == CREATE_TTL ? pick(5, 5, 6) : pick(0, 0, 0, 0, 1, 1, 2, 3);
        int flags = oneIn(15) ? random.nextInt(-1, 8) : fitting;
        Request create = opcode.with(path(), data(), oneIn(3) ? acl() : Request.OPEN, flags);
        long ttl = oneIn(5) ? pick(0L, -1L, (1L << 40) - 1, 1L << 40) : HOUR_MILLIS;
        return opcode == CREATE_TTL ? create.followedBy(ttl) : create;
    }

    private Request multi() {
        return Request.batch(MULTI, several(4, () -> {
            if (oneIn(50)) {
                return pick(GET_DATA.with(path(), false), SET_ACL.with(path(), acl(), -1));
            }
            return oneIn(5) ? CHECK.with(path(), version()) : change();
        }));
    }

    private Request read() {
        return switch (random.nextInt(10)) {
            case 0 -> GET_ACL.with(path());
            case 1 -> GET_ALL_CHILDREN_NUMBER.with(path());
            case 2 ->
                Request.batch(
                        MULTI_READ,
                        several(
                                4,
                                () -> oneIn(30)
                                        ? pick(EXISTS.with(path(), false), DELETE.with(path(), -1))
                                        : pick(GET_DATA, GET_CHILDREN).with(path(), random.nextBoolean())));
            default ->
                pick(EXISTS, EXISTS, GET_DATA, GET_DATA, GET_CHILDREN, GET_CHILDREN2)
                        .with(path(), random.nextBoolean());
        };
    }

    private Request watch() {
        return switch (random.nextInt(7)) {
            case 0, 1 -> ADD_WATCH.with(path(), oneIn(20) ? 2 : random.nextInt(2));
            case 2 -> anySetWatches();
            default -> pick(CHECK_WATCHES, REMOVE_WATCHES).with(path(), oneIn(20) ? pick(0, 6) : random.nextInt(1, 6));
        };
    }

    private Request other() {
        return pick(
                SYNC.with(path()),
                PING.with(),
                WHO_AM_I.with(),
                RECONFIG.with(null, "9", null, -1L),
                GET_EPHEMERALS.with(path()),
                GET_EPHEMERALS.with(pick(root, "/", "", " ", null)));
    }

    private String path() {
        var path = new StringBuilder(root);
        for (int depth = pick(0, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 3); depth > 0; depth--) {
            path.append('/')
                    .append(oneIn(10) ? pick("ab", "é√", "a000000000" + random.nextInt(10)) : pick("a", "b", "c"));
        }
        if (oneIn(20)) {
            return oneIn(4)
                    ? pick(null, "relative", "/" + path, path.substring(1))
                    : path
                            + pick(
                                    "/", "/", "/.", "/..", "//a", "/./a", "/\0", "/\1", "/\u007f", "/\ufff0", "/🐎",
                                    "/...", "/ ");
        }
        return path.toString();
    }

    private List<String> paths() {
        return several(3, this::path);
    }

    private int version() {
        return pick(-1, -1, -1, -1, -1, -1, 0, 0, 1, 2, -2);
    }

    private byte[] data() {
        if (oneIn(8)) {
            return null;
        }
        byte[] data = new byte[oneIn(100) ? 100_000 : pick(0, 1, 8, 8, 300)];
        random.nextBytes(data);
        return data;
    }

    private List<Acl> acl() {
        if (oneIn(15)) {
            return pick(null, List.of(), List.of(invalidEntry()), List.of(entry(), invalidEntry()));
        }
        Acl first = entry();
        return pick(
                List.of(first),
                List.of(first, entry()),
                List.of(first, entry(), first),
                List.of(first, Request.OPEN.get(0)));
    }

    private Acl entry() {
        int permissions = pick(ALL, ALL, ALL - 1, ALL - 16, random.nextInt(64));
        return switch (random.nextInt(5)) {
            case 0 -> new Acl(permissions, "auth", pick("", "ignored", null));
            case 1 -> new Acl(permissions, "digest", digest(pick("ada:1", "bob:2")));
            case 2 ->
                new Acl(
                        permissions,
                        "ip",
                        pick("127.0.0.1", "127.0.0.0/8", "0.0.0.0/0", "192.0.2.1", "::1", "2001:db8::/32"));
            default -> new Acl(permissions, "world", "anyone");
        };
    }

    private Acl invalidEntry() {
        return pick(
                new Acl(ALL, "world", "someone"),
                new Acl(ALL, "world", null),
                new Acl(ALL, null, "anyone"),
                new Acl(ALL, "digest", pick("nocolon", "a:b:c", "a:", ":b", "")),
                new Acl(ALL, "ip", pick("localhost", "127.0.0", "127.0.0.256", "127.0.0.1/33", "127.0.0.1/", "")),
                new Acl(ALL, pick("super", "sasl", "x509", "nonesuch"), "ada"));
    }

    static String digest(String credentials) {
        try {
            return DigestAuthenticationProvider.generateDigest(credentials);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    private static byte[] bytes(String text) {
        return text.getBytes(UTF_8);
    }

    private <T> List<T> several(int most, Supplier<T> item) {
        return Stream.generate(item).limit(random.nextInt(most + 1)).toList();
    }

    private boolean oneIn(int odds) {
        return random.nextInt(odds) == 0;
    }

    @SafeVarargs
    private <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
