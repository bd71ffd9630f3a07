package io.paddock.fuzz;

import io.paddock.internal.admin.SessionEnd;
import io.paddock.protocol.NodePath;
import io.paddock.server.feed.Submission;
import java.util.ArrayList;
import java.util.List;

/** What a follower forwards to the leader. */
final class Submissions implements Target {
    @Override
    public List<byte[]> seeds() {
        List<byte[]> seeds = new ArrayList<>(ClientFrames.sample().submissions);
        seeds.add(Submission.encode(List.of(new Submission.End(1, 2, SessionEnd.EXPIRED))));
        seeds.add(Submission.encode(List.of(new Submission.Reap(NodePath.of("/c"), 1, 2, 3, 4))));
        return seeds;
    }

    @Override
    public void accept(byte[] input) {
        Target.roundTrip(input, Submission::read, (out, submission) -> submission.writeTo(out));
    }
}
