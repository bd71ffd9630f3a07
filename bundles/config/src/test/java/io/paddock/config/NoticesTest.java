package io.paddock.config;

import static io.paddock.config.FakeComponents.key;
import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.config.routing.Layer;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class NoticesTest {
    @Test
    void eachChangeThatWaitsForARestartIsNamed() {
        List<Key> keys = List.of(FakeComponents.restartKey("server.", "String", null));
        InForce edited = InForce.NOTHING
                .next(keys, Value.merge(List.of(Layer.parse("zoo.cfg", "server.1=a"))))
                .next(keys, Value.merge(List.of(Layer.parse("zoo.cfg", "server.2=b"))));
        assertThat(Notices.awaitingRestart(edited))
                .containsExactly(
                        "Unsetting server.1 needs a restart. Until then it stays a",
                        "server.2=b needs a restart. Until then it stays unset");
    }

    @Test
    void quotesAndATrailingCommentAreCalledOut() {
        var file = Layer.parse("zoo.cfg", "logDir=\"/logs\"\nwords=ruok # probes\ncolour=#fff\npassword='hunter2'");
        List<Key> keys = Stream.of("logDir", "words", "colour", "password")
                .map(name -> key(name, "String", ""))
                .toList();
        assertThat(Notices.takenLiterally(InForce.NOTHING.next(keys, Value.merge(List.of(file)))))
                .map(notice -> notice.replaceFirst(": quotes.*", ""))
                .containsExactly(
                        "zoo.cfg: logDir=\"/logs\"", "zoo.cfg: password=(hidden)", "zoo.cfg: words=ruok # probes");
    }
}
