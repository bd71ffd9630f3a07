package io.paddock.simulator.client;

import static java.util.Objects.requireNonNull;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A request on its way, and what became of it. */
public final class Call {
    final int xid;
    final Request request;
    final long sentAt;

    /** The newest commit anywhere, when it was sent. */
    final long committedBefore;

    /** The newest zxid that its server had shown to any client, when it was sent. */
    final long shownBefore;

    private Consumer<Answer> next = answer -> {};
    private @Nullable Answer answer;
    private boolean lost;

    Call(int xid, Request request, long sentAt, long committedBefore, long shownBefore) {
        this.xid = xid;
        this.request = request;
        this.sentAt = sentAt;
        this.committedBefore = committedBefore;
        this.shownBefore = shownBefore;
    }

    public boolean isAnswered() {
        return answer != null;
    }

    /** Whether its connection ended first. It may have taken effect all the same. */
    public boolean isLost() {
        return lost;
    }

    public boolean isOver() {
        return isAnswered() || lost;
    }

    public Answer answer() {
        return requireNonNull(answer, "the call has no answer");
    }

    void then(Consumer<Answer> action) {
        next = action;
    }

    void complete(Answer given) {
        answer = given;
        next.accept(given);
    }

    void lose() {
        lost = true;
    }

    @Override
    public String toString() {
        return "#" + xid + " " + request.code() + " "
                + (request instanceof Request.Read read
                        ? read.path() + (read.watch() ? " watching" : "")
                        : request.operations().stream().map(Operation::path).toList());
    }
}
