package io.paddock.api;

import static org.assertj.core.api.Assertions.assertThat;

import aQute.bnd.differ.Baseline;
import aQute.bnd.differ.DiffPluginImpl;
import aQute.bnd.osgi.Jar;
import aQute.bnd.osgi.Processor;
import aQute.bnd.service.diff.Delta;
import aQute.bnd.service.diff.Diff;
import java.io.File;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds each package's version to what has changed since {@code baseline.jar}, the API as last released. */
class BaselineTest {
    private static final File RELEASED = new File("baseline.jar");

    @Test
    void eachPackagesVersionTellsWhatHasChanged() throws Exception {
        try (var built = new Jar(new File("target/classes"))) {
            assertThat(objections(built)).isEmpty();
        }
    }

    @Test
    void aBreakingChangeWithoutANewVersionIsCaught() throws Exception {
        try (var broken = new Jar(RELEASED)) {
            broken.remove("io/paddock/api/acl/Peer.class");

            assertThat(objections(broken))
                    .singleElement()
                    .asString()
                    .contains("io.paddock.api.acl needs @Version", "REMOVED io.paddock.api.acl.Peer");
        }
    }

    private static List<String> objections(Jar api) throws Exception {
        try (var released = new Jar(RELEASED);
                var reporter = new Processor()) {
            return new Baseline(reporter, new DiffPluginImpl())
                    .baseline(api, released, null).stream()
                            .filter(info -> info.mismatch || info.packageDiff.getDelta() == Delta.REMOVED)
                            .map(BaselineTest::describe)
                            .toList();
        }
    }

    private static String describe(Baseline.Info info) {
        return info.packageDiff.getDelta() == Delta.REMOVED
                ? info.packageName + " is gone"
                : "%s needs @Version(\"%s\"): %s"
                        .formatted(
                                info.packageName,
                                info.suggestedVersion,
                                changes("", info.packageDiff).toList());
    }

    private static Stream<String> changes(String owner, Diff diff) {
        return switch (diff.getDelta()) {
            case UNCHANGED, IGNORED -> Stream.empty();
            case ADDED, REMOVED -> Stream.of(diff.getDelta() + " " + diff.getName() + " in " + owner);
            default -> diff.getChildren().stream().flatMap(child -> changes(diff.getName(), child));
        };
    }
}
