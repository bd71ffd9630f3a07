package io.paddock.transport.netty;

import io.netty.buffer.ByteBuf;
import io.paddock.internal.transport.Receiver;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.function.IntSupplier;

/**
 * Cuts one connection's input into frames. Most are lent straight from the loop's scratch array. Only what cannot be
 * delivered yet is held here, in an array that grows with the bytes that came and never by a length they claim.
 */
final class Framer {
    /** Where frames go. */
    interface Sink {
        boolean wantsFrames();

        /** Whether a long frame may be gathered now. If not, the sink must want no frames for the time being. */
        boolean admits(int length);

        void frame(byte[] bytes, int offset, int length);

        /** The input cannot be framed. The sink must want no more. */
        void badLength(int length, int limit);
    }

    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    private static final byte[] NOTHING = {};
    private static final int LARGEST_IDLE_ARRAY = Receiver.SMALL_FRAME_BYTES;

    private final Sink sink;
    private final byte[] scratch;
    private final IntSupplier maxFrameBytes;
    private byte[] held = NOTHING;
    private int start;
    private int end;
    private boolean closed;

    Framer(Sink sink, byte[] scratch, IntSupplier maxFrameBytes) {
        this.sink = sink;
        this.scratch = scratch;
        this.maxFrameBytes = maxFrameBytes;
    }

    boolean isHolding() {
        return start < end;
    }

    int heldBytes() {
        return held.length;
    }

    /** Drops what is held, and all later input. The sink may call this while it takes a frame. */
    void close() {
        closed = true;
        held = NOTHING;
        start = 0;
        end = 0;
    }

    /** Takes all of {@code input}, and delivers as much as the sink wants. */
    void feed(ByteBuf input) {
        deliverHeld();
        while (input.isReadable() && !closed) {
            if (!sink.wantsFrames()) {
                hold(input, input.readableBytes());
            } else if (isHolding()) {
                hold(input, Math.min(missingBytes(), input.readableBytes()));
                deliverHeld();
            } else {
                int count = Math.min(scratch.length, input.readableBytes());
                input.getBytes(input.readerIndex(), scratch, 0, count);
                int delivered = deliver(scratch, 0, count);
                input.skipBytes(delivered);
                hold(input, count - delivered);
            }
        }
    }

    void deliverHeld() {
        if (!isHolding()) {
            return;
        }
        int next = deliver(held, start, end);
        if (closed) {
            return;
        }
        start = next;
        if (held.length > LARGEST_IDLE_ARRAY && end - start <= held.length / 4) {
            held = Arrays.copyOfRange(held, start, end);
            start = 0;
            end = held.length;
        }
    }

    /** Returns where the first undelivered frame starts. */
    private int deliver(byte[] bytes, int from, int to) {
        int limit = maxFrameBytes.getAsInt();
        int at = from;
        while (to - at >= Integer.BYTES && sink.wantsFrames()) {
            int length = (int) INT.get(bytes, at);
            if (length < 0 || length > limit) {
                sink.badLength(length, limit);
                break;
            }
            int body = at + Integer.BYTES;
            if ((length > Receiver.SMALL_FRAME_BYTES && !sink.admits(length)) || length > to - body) {
                break;
            }
            at = body + length;
            sink.frame(bytes, body, length);
        }
        return at;
    }

    /** What the one incomplete frame that is held lacks, of its length or else of its body. */
    private int missingBytes() {
        int present = end - start;
        return Integer.BYTES + (present < Integer.BYTES ? 0 : (int) INT.get(held, start)) - present;
    }

    private void hold(ByteBuf input, int count) {
        if (closed) {
            return;
        }
        if (count > held.length - end) {
            int present = end - start;
            int spare = sink.wantsFrames() ? Math.min(present, missingBytes()) : 0;
            byte[] target = present + count > held.length ? new byte[present + Math.max(count, spare)] : held;
            System.arraycopy(held, start, target, 0, present);
            held = target;
            start = 0;
            end = present;
        }
        input.readBytes(held, end, count);
        end += count;
    }
}
