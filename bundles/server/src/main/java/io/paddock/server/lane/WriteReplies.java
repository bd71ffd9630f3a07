package io.paddock.server.lane;

import io.paddock.api.ErrorCode;
import io.paddock.protocol.Encodable;
import io.paddock.protocol.Fields;
import io.paddock.protocol.MultiItems;
import io.paddock.protocol.OpCode;
import io.paddock.protocol.Reply;
import io.paddock.tree.Change;
import io.paddock.tree.Effect;
import io.paddock.tree.Step;
import io.paddock.tree.Txn;
import io.paddock.wire.WireReader;
import io.paddock.wire.WireWriter;
import java.util.List;

/** Makes the reply to a write from its committed outcome. */
final class WriteReplies {
    private WriteReplies() {}

    static Reply to(Request request, Step step) {
        long zxid = step.tree().zxid();
        Txn txn = step.txn();
        if (txn instanceof Txn.Failed failed) {
            return Reply.of(request.xid(), zxid, failed.code());
        }
        if (txn instanceof Txn.MultiFailed failed) {
            return Reply.ok(request.xid(), zxid, out -> writeFailedMulti(out, failed));
        }
        List<Effect> effects = step.effects();
        return Reply.ok(
                request.xid(),
                zxid,
                switch (request.op()) {
                    case CLOSE_SESSION -> Encodable.NOTHING;
                    case SYNC -> out -> out.writeSlice(new WireReader(request.body()).readNullableSlice());
                    case MULTI -> out -> writeMulti(out, effects);
                    case RECONFIG ->
                        out -> Fields.writeStat(
                                out.writeSlice(effects.get(0).node().data()),
                                effects.get(0).node().stat());
                    default -> out -> writeResult(out, effects.get(0));
                });
    }

    private static void writeResult(WireWriter out, Effect effect) {
        Change change = effect.change();
        if (change instanceof Change.Create create) {
            out.writeSlice(create.path().slice());
            if (create.wantsStat()) {
                Fields.writeStat(out, effect.node().stat());
            }
        } else if (change instanceof Change.SetData || change instanceof Change.SetAcl) {
            Fields.writeStat(out, effect.node().stat());
        }
    }

    private static void writeMulti(WireWriter out, List<Effect> effects) {
        for (Effect effect : effects) {
            MultiItems.writeSuccess(out, itemType(effect.change()));
            writeResult(out, effect);
        }
        MultiItems.writeEnd(out);
    }

    private static OpCode itemType(Change change) {
        if (change instanceof Change.Create create) {
            return create.wantsStat() ? OpCode.CREATE2 : OpCode.CREATE;
        }
        if (change instanceof Change.SetData) {
            return OpCode.SET_DATA;
        }
        return change instanceof Change.Delete ? OpCode.DELETE : OpCode.CHECK;
    }

    private static void writeFailedMulti(WireWriter out, Txn.MultiFailed failed) {
        for (int i = 0; i < failed.size(); i++) {
            MultiItems.writeFailure(
                    out,
                    i < failed.index()
                            ? ErrorCode.OK
                            : i == failed.index() ? failed.code() : ErrorCode.RUNTIME_INCONSISTENCY);
        }
        MultiItems.writeEnd(out);
    }
}
