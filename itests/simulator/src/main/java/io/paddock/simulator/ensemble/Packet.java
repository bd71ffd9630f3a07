package io.paddock.simulator.ensemble;

import io.paddock.api.Zxid;
import io.paddock.quorum.zab.Message;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What travels from one server to another.
 *
 * @param message null for the opening or the closing of the connection
 */
public record Packet(long from, long to, @Nullable Message message) {
    public boolean is(Class<? extends Message> kind) {
        return kind.isInstance(message);
    }

    @Override
    public String toString() {
        return from + " -> " + to + " " + describeMessage();
    }

    /** Arrays print as their identity, which would differ from run to run. */
    private String describeMessage() {
        if (message instanceof Message.Propose propose) {
            return "Propose " + Ledger.describe(propose.entry()) + ", committed " + Zxid.toString(propose.committed());
        }
        if (message instanceof Message.Ack ack) {
            return "Ack " + Zxid.toString(ack.zxid());
        }
        if (message instanceof Message.CastingVote vote) {
            return "CastingVote " + Zxid.toString(vote.zxid());
        }
        if (message instanceof Message.Commit commit) {
            return "Commit " + Zxid.toString(commit.zxid());
        }
        if (message instanceof Message.Profile profile) {
            return "Profile " + profile.file().toLine() + " " + new TreeMap<>(profile.facts());
        }
        return message == null
                ? "opens or closes"
                : message.toString().replaceAll("\\[B@\\p{XDigit}+", "bytes").replace('\n', ' ');
    }
}
