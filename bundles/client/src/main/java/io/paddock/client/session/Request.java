package io.paddock.client.session;

import io.paddock.api.ErrorCode;
import io.paddock.api.RefusedException;
import io.paddock.protocol.OpCode;
import io.paddock.protocol.client.Call;
import io.paddock.wire.WireReader;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A call on its way to the server.
 *
 * @param xid what its reply must echo
 * @param watch the watch that it sets
 */
record Request<T>(
        Call<T> call,
        int xid,
        byte[] frame,
        Watches.@Nullable Watch watch,
        CompletableFuture<T> result,
        long madeNanos) {
    /** Reads the reply, which is only lent, and returns what hands it to the caller. */
    @SuppressWarnings("unchecked") // The result of exists is an Optional.
    Runnable answer(ErrorCode code, WireReader body) {
        if (call.op() == OpCode.EXISTS && code == ErrorCode.NO_NODE) {
            return () -> result.complete((T) Optional.empty());
        }
        if (code != ErrorCode.OK) {
            return refuse(call.refusal(code));
        }
        try {
            T value = call.reply().read(body);
            return () -> result.complete(value);
        } catch (RefusedException refusal) {
            return refuse(refusal);
        }
    }

    Runnable refuse(RefusedException refusal) {
        return () -> result.completeExceptionally(refusal);
    }
}
