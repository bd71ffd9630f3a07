package io.paddock.reaper.ttl;

import io.paddock.api.NodeKind;
import io.paddock.api.reaping.Candidate;
import io.paddock.api.reaping.Reaper;
import java.util.OptionalLong;
import org.osgi.service.component.annotations.Component;

/** A childless TTL node goes once more than its time to live has passed since its data was last set. */
@Component
public final class TtlReaper implements Reaper {
    @Override
    public NodeKind kind() {
        return NodeKind.TTL;
    }

    @Override
    public OptionalLong dueAtMillis(Candidate candidate) {
        return OptionalLong.of(candidate.stat().mtime() + candidate.ttlMillis() + 1);
    }
}
