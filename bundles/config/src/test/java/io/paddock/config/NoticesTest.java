package io.paddock.config;

import static io.paddock.config.FakeComponents.key;
import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.config.routing.Layer;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class NoticesTest {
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
