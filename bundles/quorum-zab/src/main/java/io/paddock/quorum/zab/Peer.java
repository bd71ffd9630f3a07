package io.paddock.quorum.zab;

import io.paddock.quorum.membership.Charter;
import io.paddock.quorum.membership.Membership;
import io.paddock.quorum.zab.Message.Profile;
import io.paddock.quorum.zab.Message.Report;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a linked member has said of itself. It lasts as long as the link. */
final class Peer {
    final long id;
    long heardAt;
    Report report;
    Membership file = Membership.NONE;
    Map<String, String> facts = Map.of();

    @Nullable
    Charter charter;

    boolean knownForeign;

    Peer(long id, Report report, long now) {
        this.id = id;
        this.report = report;
        this.heardAt = now;
    }

    Status status() {
        return report.status();
    }

    void update(Profile profile) {
        file = profile.file();
        charter = profile.charter();
        facts = profile.facts();
    }
}
