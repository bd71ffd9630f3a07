package io.paddock.benchmark.wire;

import static io.paddock.benchmark.wire.WrongReplyException.expect;

import io.paddock.wire.WireReader;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.IntUnaryOperator;

/** Many nodes of {@link Value#SMALL}, made and changed in large multis so that loading takes little of a run. */
public final class DataSet {

    private static final String NODE = "node-";
    private static final int NODES_PER_PARENT = 1_000;
    private static final int MULTI_SIZE = 2_000;
    private static final int WINDOW = 4;

    private final String root;
    private final int nodes;
    private final boolean oneParent;
    private final Keys keys;

    public DataSet(String root, int nodes, boolean oneParent) {
        this.root = root;
        this.nodes = nodes;
        this.oneParent = oneParent;
        keys = new Keys(nodes, this::path, Value.SMALL, 0);
    }

    public String root() {
        return root;
    }

    public Keys keys() {
        return keys;
    }

    public int nodes() {
        return nodes;
    }

    public void create(Driver driver, Session session) throws IOException {
        keys.forgetWrites();
        driver.create(session, root);
        inMultis(
                driver,
                session,
                Ops.CREATE,
                nodes,
                new Script(
                        (n, out) -> Ops.createBody(out, path(n), Value.SMALL),
                        (n, in) -> Ops.checkCreated(in, path(n))));
    }

    /** Sets the data of one node in a hundred, picked at random from all but the last. */
    public void changeOneInAHundred(Driver driver, Session session) throws IOException {
        int[] picked =
                new Random(1).ints(0, nodes - 1).distinct().limit(nodes / 100).toArray();
        change(driver, session, picked.length, n -> picked[n]);
    }

    /** Sets the data of every node, in the order of their numbers. */
    public void changeAll(Driver driver, Session session) throws IOException {
        change(driver, session, nodes, n -> n);
    }

    private void change(Driver driver, Session session, int count, IntUnaryOperator node) throws IOException {
        inMultis(
                driver,
                session,
                Ops.SET_DATA,
                count,
                new Script(
                        (n, out) -> keys.setBody(out, node.applyAsInt(n)),
                        (n, in) -> keys.check(in, node.applyAsInt(n), true)));
    }

    /** Checks that {@code listing} names each of the nodes, which have one parent, once. */
    public void checkListing(WireReader listing) {
        expect("a child count of", nodes, listing.readInt());
        var seen = new BitSet();
        for (int i = 0; i < nodes; i++) {
            String name = listing.readString();
            if (name.startsWith(NODE)) {
                seen.set(Integer.parseInt(name.substring(NODE.length())));
            }
        }
        expect("the first missing child to be", nodes, seen.nextClearBit(0));
    }

    /** Checks that the last node can be read. */
    public void check(Driver driver, Session session) throws IOException {
        driver.call(session, out -> Ops.getData(out, path(nodes - 1), false), in -> Ops.checkData(in, Value.SMALL, 0));
    }

    /** Checks that all nodes are there, for which ZooKeeper visits each. */
    public void count(Driver driver, Session session) throws IOException {
        driver.call(
                session,
                out -> Ops.countDescendants(out, Ops.path(root)),
                in -> expect("a node count of", nodes, in.readInt()));
    }

    private static void inMultis(Driver driver, Session session, int type, int count, Script operations)
            throws IOException {
        session.follow(new Script(
                (n, out) -> Ops.multi(
                        out, type, sizeOf(n, count), i -> operations.request().take(n * MULTI_SIZE + i, out)),
                (n, in) -> Ops.checkMulti(
                        in, type, sizeOf(n, count), i -> operations.check().take(n * MULTI_SIZE + i, in))));
        driver.exchange(List.of(session), (count + MULTI_SIZE - 1) / MULTI_SIZE, WINDOW);
    }

    private static int sizeOf(int multi, int operations) {
        return Math.min(MULTI_SIZE, operations - multi * MULTI_SIZE);
    }

    /** Unless all have one parent, every thousandth node is the parent of the 999 after it. */
    public byte[] path(int n) {
        String parent = oneParent ? root : root + "/group-" + n / NODES_PER_PARENT;
        return Ops.path(!oneParent && n % NODES_PER_PARENT == 0 ? parent : parent + "/" + NODE + n);
    }

    @Override
    public String toString() {
        return String.format(Locale.ROOT, oneParent ? "%,d children of one parent" : "%,d nodes", nodes);
    }
}
