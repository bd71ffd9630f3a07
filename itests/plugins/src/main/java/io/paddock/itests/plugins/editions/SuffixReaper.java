package io.paddock.itests.plugins.editions;

import io.paddock.api.NodeKind;
import io.paddock.api.reaping.Candidate;
import io.paddock.api.reaping.Reaper;
import java.util.OptionalLong;
import org.osgi.service.component.annotations.Component;

/** Deletes at once each container whose name ends in {@code -EDITION}, and throws the class that one is named after. */
@Component
public final class SuffixReaper implements Reaper {
    private final String suffix = "-" + Edition.number();

    @Override
    public NodeKind kind() {
        return NodeKind.CONTAINER;
    }

    @Override
    public OptionalLong dueAtMillis(Candidate candidate) {
        Throwables.throwIfNamed(candidate.path().substring(1));
        return candidate.path().endsWith(suffix) ? OptionalLong.of(0) : OptionalLong.empty();
    }
}
