package io.paddock.protocol;

import io.paddock.protocol.WriteRequest.Create;
import io.paddock.protocol.WriteRequest.Operation;
import io.paddock.wire.MalformedException;
import io.paddock.wire.WireReader;

/** Reads the body of a write. Surplus bytes are ignored; anything else amiss is a {@link MalformedException}. */
public final class WriteDecoder {
    private WriteDecoder() {}

    public static WriteRequest decode(OpCode op, WireReader in) {
        return switch (op) {
            case MULTI -> new WriteRequest.Multi(MultiItems.read(in, WriteDecoder::multiItem));
            case SET_ACL -> new WriteRequest.SetAcl(Fields.readPathOrEmpty(in), Fields.readAcl(in), in.readInt());
            case SYNC -> new WriteRequest.Sync(in.readNullableSlice());
            case RECONFIG ->
                new WriteRequest.Reconfig(
                        in.readNullableString(), in.readNullableString(), in.readNullableString(), in.readLong());
            case CLOSE_SESSION -> new WriteRequest.CloseSession();
            default -> operation(op, in);
        };
    }

    private static Operation operation(OpCode op, WireReader in) {
        return switch (op) {
            case CREATE, CREATE2, CREATE_CONTAINER, CREATE_TTL ->
                new Create(
                        op,
                        Fields.readPath(in),
                        in.readNullableSlice(),
                        Fields.readAcl(in),
                        CreateMode.of(in.readInt()),
                        op == OpCode.CREATE_TTL ? in.readLong() : -1);
            case DELETE -> new WriteRequest.Delete(Fields.readPath(in), in.readInt());
            case SET_DATA -> new WriteRequest.SetData(Fields.readPathOrEmpty(in), in.readNullableSlice(), in.readInt());
            case CHECK -> new WriteRequest.Check(Fields.readPathOrEmpty(in), in.readInt());
            default -> throw new MalformedException("a multi cannot hold " + op);
        };
    }

    private static Operation multiItem(OpCode op, WireReader in) {
        Operation operation = operation(op, in);
        if (!(operation instanceof Create create)) {
            return operation;
        }
        CreateMode mode = create.mode();
        if (mode == null) {
            throw new MalformedException("a create in a multi has unknown flags");
        }
        // Only inside a multi does the flag alone make a container.
        return mode == CreateMode.CONTAINER
                ? new Create(
                        OpCode.CREATE_CONTAINER, create.path(), create.data(), create.acl(), mode, create.ttlMillis())
                : create;
    }
}
