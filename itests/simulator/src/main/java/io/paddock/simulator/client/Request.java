package io.paddock.simulator.client;

import static java.util.Objects.requireNonNull;

import io.paddock.api.ErrorCode;
import io.paddock.internal.admin.SessionEnd;
import io.paddock.protocol.Fields;
import io.paddock.protocol.NodePath;
import io.paddock.protocol.OpCode;
import io.paddock.quorum.membership.Membership;
import io.paddock.simulator.ensemble.Ledger;
import io.paddock.tree.Change;
import io.paddock.tree.Node;
import io.paddock.tree.Step;
import io.paddock.tree.Tree;
import io.paddock.tree.Txn;
import io.paddock.wire.WireWriter;
import java.util.List;
import java.util.stream.IntStream;

/** What a client can ask, and which answer the history allows. */
public sealed interface Request {
    OpCode code();

    void writeTo(WireWriter out);

    /** Whether {@code answer} is the right one for {@code session} at the answer's zxid. */
    boolean isAnsweredBy(Answer answer, Ledger ledger, long session);

    /** The writes to nodes that it asks for. */
    default List<Operation> operations() {
        return List.of();
    }

    /** A write that cannot fail. */
    static Request sureWrite(byte[] data) {
        return new Write(new Operation.SetData("/", data, Operation.ANY_VERSION));
    }

    /** One operation on its own. */
    record Write(Operation operation) implements Request {
        @Override
        public OpCode code() {
            return operation.code();
        }

        @Override
        public void writeTo(WireWriter out) {
            operation.writeTo(out);
        }

        @Override
        public List<Operation> operations() {
            return List.of(operation);
        }

        @Override
        public boolean isAnsweredBy(Answer answer, Ledger ledger, long session) {

            Step step = ledger.step(answer.zxid());
            ErrorCode result = operation.resultOn(ledger.treeBefore(answer.zxid()));
            return did(step, result == ErrorCode.OK ? operations() : List.of(), ledger, session)
                    && answer.says(
                            result,
                            out -> operation.writeReply(out, step.effects().get(0)));
        }
    }

    /** Operations on unrelated nodes, so that none of them changes the result of another. */
    record Multi(List<Operation> operations) implements Request {
        @Override
        public OpCode code() {
            return OpCode.MULTI;
        }

        @Override
        public void writeTo(WireWriter out) {
            operations.forEach(each -> each.writeTo(item(out, each.code().number(), -1)));
            end(out);
        }

        @Override
        public boolean isAnsweredBy(Answer answer, Ledger ledger, long session) {
            Step step = ledger.step(answer.zxid());
            Tree before = ledger.treeBefore(answer.zxid());
            boolean succeeds = operations.stream().allMatch(each -> each.resultOn(before) == ErrorCode.OK);
            return did(step, succeeds ? operations : List.of(), ledger, session)
                    && answer.says(ErrorCode.OK, out -> end(succeeds ? successes(out, step) : failures(out, before)));
        }

        private WireWriter successes(WireWriter out, Step step) {
            for (int i = 0; i < operations.size(); i++) {
                Operation each = operations.get(i);
                each.writeReply(
                        item(out, each.code().number(), 0), step.effects().get(i));
            }
            return out;
        }

        private WireWriter failures(WireWriter out, Tree before) {
            ErrorCode result = ErrorCode.OK;
            for (Operation each : operations) {
                result = result == ErrorCode.OK ? each.resultOn(before) : ErrorCode.RUNTIME_INCONSISTENCY;
                item(out, -1, result.number()).writeInt(result.number());
            }
            return out;
        }

        private static WireWriter item(WireWriter out, int type, int error) {
            return out.writeInt(type).writeBoolean(false).writeInt(error);
        }

        private static void end(WireWriter out) {
            out.writeInt(-1).writeBoolean(true).writeInt(-1);
        }
    }

    record Sync() implements Request {
        @Override
        public OpCode code() {
            return OpCode.SYNC;
        }

        @Override
        public void writeTo(WireWriter out) {
            out.writeString("/");
        }

        @Override
        public boolean isAnsweredBy(Answer answer, Ledger ledger, long session) {
            return did(ledger.step(answer.zxid()), List.of(), ledger, session)
                    && answer.says(ErrorCode.OK, this::writeTo);
        }
    }

    /** Replaces the whole membership with these lines. */
    record Reconfig(List<String> lines) implements Request {
        @Override
        public OpCode code() {
            return OpCode.RECONFIG;
        }

        @Override
        public void writeTo(WireWriter out) {
            out.writeString(null)
                    .writeString(null)
                    .writeString(String.join(",", lines))
                    .writeLong(-1);
        }

        @Override
        public boolean isAnsweredBy(Answer answer, Ledger ledger, long session) {
            Step step = ledger.step(answer.zxid());
            if (answer.code() != ErrorCode.OK) {
                return step.txn().equals(new Txn.Failed(session, answer.code()));
            }
            Node config = requireNonNull(step.tree().find(Tree.CONFIG));
            String published =
                    Membership.parse(lines).withVersion(answer.zxid()).toString();
            return step.txn().sessionId() == session
                    && answer.says(ErrorCode.OK, out -> Fields.writeStat(out.writeString(published), config.stat()));
        }
    }

    record CloseSession() implements Request {
        @Override
        public OpCode code() {
            return OpCode.CLOSE_SESSION;
        }

        @Override
        public void writeTo(WireWriter out) {}

        @Override
        public boolean isAnsweredBy(Answer answer, Ledger ledger, long session) {
            return ledger.step(answer.zxid()).txn().equals(new Txn.Closed(session, SessionEnd.CLOSED))
                    && answer.says(ErrorCode.OK, this::writeTo);
        }
    }

    /** {@code code} is that of exists, getData or getChildren2. */
    record Read(OpCode code, String path, boolean watch) implements Request {
        @Override
        public void writeTo(WireWriter out) {
            out.writeString(path).writeBoolean(watch);
        }

        @Override
        public boolean isAnsweredBy(Answer answer, Ledger ledger, long session) {
            Node node = ledger.step(answer.zxid()).tree().find(NodePath.of(path));
            return node == null
                    ? answer.says(ErrorCode.NO_NODE, out -> {})
                    : answer.says(ErrorCode.OK, out -> show(out, node));
        }

        private void show(WireWriter out, Node node) {
            if (code == OpCode.GET_DATA) {
                out.writeSlice(node.data());
            } else if (code == OpCode.GET_CHILDREN2) {
                node.writeChildNames(out);
            }
            Fields.writeStat(out, node.stat());
        }
    }

    /** Sets a persistent, recursive watch. */
    record WatchSubtree(String path) implements Request {
        @Override
        public OpCode code() {
            return OpCode.ADD_WATCH;
        }

        @Override
        public void writeTo(WireWriter out) {
            out.writeString(path).writeInt(1);
        }

        @Override
        public boolean isAnsweredBy(Answer answer, Ledger ledger, long session) {
            return answer.says(ErrorCode.OK, out -> out.writeInt(0));
        }
    }

    /** Carries a session's watches over to a new connection. */
    record SetWatches(long seenZxid, List<String> data, List<String> exist, List<String> child, List<String> subtree)
            implements Request {
        @Override
        public OpCode code() {
            return OpCode.SET_WATCHES2;
        }

        @Override
        public void writeTo(WireWriter out) {
            out.writeLong(seenZxid);
            List.of(data, exist, child, List.<String>of(), subtree)
                    .forEach(paths -> out.writeList(paths, WireWriter::writeString));
        }

        @Override
        public boolean isAnsweredBy(Answer answer, Ledger ledger, long session) {
            return answer.says(ErrorCode.OK, out -> {});
        }
    }

    /** Whether {@code step} is the session's, and did just these operations. */
    private static boolean did(Step step, List<Operation> operations, Ledger ledger, long session) {
        Tree before = ledger.treeBefore(step.tree().zxid());
        List<Change> changes = step.txn() instanceof Txn.Write write ? write.changes() : List.of();
        return step.txn().sessionId() == session
                && changes.size() == operations.size()
                && IntStream.range(0, changes.size())
                        .allMatch(i -> operations.get(i).isDoneBy(changes.get(i), before, session));
    }
}
