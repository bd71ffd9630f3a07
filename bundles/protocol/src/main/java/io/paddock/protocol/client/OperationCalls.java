package io.paddock.protocol.client;

import io.paddock.api.ErrorCode;
import io.paddock.api.RefusedException;
import io.paddock.api.Stat;
import io.paddock.api.client.Operation;
import io.paddock.api.client.Outcome;
import io.paddock.protocol.Encodable;
import io.paddock.protocol.Fields;
import io.paddock.protocol.MultiItems;
import io.paddock.protocol.OpCode;
import io.paddock.wire.WireReader;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The writes that can stand alone or in a multi. */
public final class OperationCalls {
    private OperationCalls() {}

    public static Call<Outcome> create(Operation.Create node) {
        OpCode op = switch (node.kind()) {
            case CONTAINER -> OpCode.CREATE_CONTAINER;
            case TTL -> OpCode.CREATE_TTL;
            case PERSISTENT, EPHEMERAL -> OpCode.CREATE2;
        };
        Encodable body = out -> {
            Fields.writeAcl(out.writeString(node.path()).writeBytes(node.data()), node.acl());
            out.writeInt(flags(node));
            if (op == OpCode.CREATE_TTL) {
                out.writeLong(node.timeToLive().toMillis());
            }
        };
        return new Call<>(op, node.path(), body, in -> new Outcome(in.readString(), Calls.readStat(in)));
    }

    private static int flags(Operation.Create node) {
        return switch (node.kind()) {
            case PERSISTENT -> node.hasSequence() ? 2 : 0;
            case EPHEMERAL -> node.hasSequence() ? 3 : 1;
            case CONTAINER -> 4;
            case TTL -> node.hasSequence() ? 6 : 5;
        };
    }

    public static Call<Stat> setData(String path, byte @Nullable [] data, int version) {
        return new Call<>(
                OpCode.SET_DATA,
                path,
                out -> out.writeString(path).writeBytes(data).writeInt(version),
                Calls::readStat);
    }

    public static Call<Void> delete(String path, int version) {
        return versioned(OpCode.DELETE, path, version);
    }

    private static Call<Void> versioned(OpCode op, String path, int version) {
        return Calls.plain(op, path, out -> out.writeString(path).writeInt(version));
    }

    public static Call<List<Outcome>> multi(List<? extends Operation> operations) {
        List<Call<?>> steps =
                operations.stream().<Call<?>>map(OperationCalls::step).toList();
        Encodable body = out -> {
            steps.forEach(step -> step.body()
                    .writeTo(
                            out.writeInt(step.op().number()).writeBoolean(false).writeInt(-1)));
            MultiItems.writeEnd(out);
        };
        return new Call<>(OpCode.MULTI, "multi", body, in -> readOutcomes(steps, in));
    }

    private static Call<?> step(Operation operation) {
        if (operation instanceof Operation.Create create) {
            return create(create);
        }
        if (operation instanceof Operation.SetData set) {
            return setData(set.path(), set.data(), set.version());
        }
        if (operation instanceof Operation.Delete delete) {
            return delete(delete.path(), delete.version());
        }
        return versioned(OpCode.CHECK, operation.path(), ((Operation.Check) operation).version());
    }

    private static List<Outcome> readOutcomes(List<Call<?>> steps, WireReader in) throws RefusedException {
        var outcomes = new ArrayList<Outcome>();
        for (Call<?> step : steps) {
            boolean failed = in.readInt() == -1;
            in.readBoolean(); // Whether this is the end, which the count of steps tells too.
            ErrorCode code = ErrorCode.of(in.readInt());
            if (code != ErrorCode.OK) {
                throw step.refusal(code);
            }
            if (failed) {
                in.readInt(); // A step before the one that failed repeats its code, OK.
                continue;
            }
            Object result = step.reply().read(in);
            outcomes.add(result instanceof Outcome made ? made : new Outcome(step.subject(), (Stat) result));
        }
        return outcomes;
    }
}
