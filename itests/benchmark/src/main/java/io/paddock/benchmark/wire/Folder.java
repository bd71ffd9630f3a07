package io.paddock.benchmark.wire;

import static io.paddock.benchmark.wire.WrongReplyException.expect;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.paddock.wire.Slice;
import io.paddock.wire.WireReader;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A node with 50 children that belong to one session, and the scripts that work on them. With no other writer, the
 * session knows the version and the data that each reply must show.
 */
public final class Folder {
    /** The folder and its children. */
    public static final int NODES = 51;

    private static final int CHILDREN = NODES - 1;
    private static final int MULTI_SIZE = 4;

    private final String name;
    private final byte[] path;
    private final Value value;
    private final byte[][] children;
    private final Keys keys;
    private byte[] checkedListing = {};

    public Folder(String name, Value value) {
        this.name = name;
        this.value = value;
        path = Ops.path(name);
        byte[][] paths = paths(name + "/node-");
        children = paths;
        keys = new Keys(CHILDREN, child -> paths[child], value, name.hashCode());
    }

    /** Creates the {@link #NODES}. */
    public Script setUp() {
        return new Script(
                (n, out) -> Ops.create(out, n == 0 ? path : children[n - 1], value),
                (n, in) -> Ops.checkCreated(in, n == 0 ? path : children[n - 1]));
    }

    /** Logs in, and closes each child to everyone else, in as many requests as there are {@link #NODES}. */
    public Script guarding() {
        return new Script(
                (n, out) -> {
                    if (n == 0) {
                        Ops.logIn(out, name + ":password");
                    } else {
                        Ops.guard(out, children[n - 1]);
                    }
                },
                (n, in) -> {
                    if (n > 0) {
                        expect("version", 0, Ops.readVersion(in, value));
                    }
                });
    }

    /** Sets or gets the data of a child picked at random. */
    public Script readsAndWrites(int percentWrites) {
        return keys.atRandom(percentWrites, 0, 1);
    }

    /** Sets the data of each child in turn, and reads it in the very next request. */
    public Script writesAndReadsBack() {
        return new Script(
                (n, out) -> keys.request(out, n / 2 % CHILDREN, n % 2 == 0),
                (n, in) -> keys.check(in, n / 2 % CHILDREN, n % 2 == 0));
    }

    /** Deletes the {@link #NODES}. */
    public Script tearDown() {
        return new Script((n, out) -> Ops.delete(out, n < CHILDREN ? children[n] : path), (n, in) -> {});
    }

    /** Creates 50 more children, deletes them, and starts again. */
    public Script createsAndDeletes() {
        return createsAndDeletes(name + "/extra-", value);
    }

    /** The same under any parent, with paths that begin with {@code prefix}. */
    public static Script createsAndDeletes(String prefix, Value value) {
        byte[][] extras = paths(prefix);
        return new Script(
                (n, out) -> {
                    if (n / CHILDREN % 2 == 0) {
                        Ops.create(out, extras[n % CHILDREN], value);
                    } else {
                        Ops.delete(out, extras[n % CHILDREN]);
                    }
                },
                (n, in) -> {
                    if (n / CHILDREN % 2 == 0) {
                        Ops.checkCreated(in, extras[n % CHILDREN]);
                    }
                });
    }

    /** Sets the data of four children in one multi. */
    public Script multis() {
        return new Script(
                (n, out) -> Ops.multi(out, Ops.SET_DATA, MULTI_SIZE, i -> keys.setBody(out, childInMulti(n, i))),
                (n, in) -> Ops.checkMulti(in, Ops.SET_DATA, MULTI_SIZE, i -> keys.check(in, childInMulti(n, i), true)));
    }

    private static int childInMulti(int multi, int index) {
        return (multi % CHILDREN * MULTI_SIZE + index) % CHILDREN;
    }

    /** Lists the children. */
    public Script listings() {
        return new Script((n, out) -> Ops.getChildren(out, path), (n, in) -> checkListing(in.readRaw(in.remaining())));
    }

    /** Parsing each listing would cost the driver more than it costs a server to send it. */
    private void checkListing(Slice listing) {
        if (checkedListing.length > 0 && Ops.matches(listing, checkedListing)) {
            return;
        }
        List<String> listed = new WireReader(listing).readList(in -> name + "/" + in.readString());
        List<String> expected =
                Stream.of(children).map(child -> new String(child, UTF_8)).toList();
        if (listed.size() != CHILDREN || !listed.containsAll(expected)) {
            throw new WrongReplyException("The children of " + name + " are not " + listed);
        }
        checkedListing = Arrays.copyOfRange(listing.array(), listing.offset(), listing.offset() + listing.length());
    }

    private static byte[][] paths(String prefix) {
        return IntStream.range(0, CHILDREN).mapToObj(i -> Ops.path(prefix + i)).toArray(byte[][]::new);
    }
}
