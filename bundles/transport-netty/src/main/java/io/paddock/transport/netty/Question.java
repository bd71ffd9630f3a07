package io.paddock.transport.netty;

import io.netty.buffer.ByteBuf;
import io.paddock.api.acl.Peer;
import io.paddock.internal.transport.Word;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;

/** A four-letter word, and the bytes that must follow it. */
final class Question {
    private final Word word;
    private final ByteBuffer argument;
    private boolean asked;

    Question(Word word) {
        this.word = word;
        this.argument = ByteBuffer.allocate(word.argumentBytes());
    }

    /** Takes what it lacks from {@code input}. Returns true once, when it is whole. */
    boolean fill(ByteBuf input) {
        while (argument.hasRemaining() && input.isReadable()) {
            argument.put(input.readByte());
        }
        boolean due = !asked && !argument.hasRemaining();
        asked |= due;
        return due;
    }

    CompletableFuture<byte[]> ask(Peer asker) {
        return word.answer(asker, argument.array());
    }
}
