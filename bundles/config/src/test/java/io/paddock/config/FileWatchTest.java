package io.paddock.config;

import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.config.routing.Layer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileWatchTest {
    private final List<String> applied = new ArrayList<>();

    @TempDir
    Path folder;

    private Path file;
    private FileWatch watch;

    @BeforeEach
    void watchALinkedFile() throws IOException {
        file = Files.createSymbolicLink(folder.resolve("zoo.cfg"), Files.writeString(folder.resolve("first"), "a=1"));
        watch = new FileWatch(
                file, Layer.read(file), layer -> applied.add(layer.values().get("a")));
    }

    @Test
    void seesAWriteInPlaceASwappedLinkAndARenamedCopy() throws IOException {
        Files.writeString(file, "a=2");
        settle();
        Path link =
                Files.createSymbolicLink(folder.resolve("link"), Files.writeString(folder.resolve("second"), "a=3"));
        Files.move(link, file, StandardCopyOption.ATOMIC_MOVE);
        settle();
        Files.move(Files.writeString(folder.resolve("draft"), "a=4"), file, StandardCopyOption.ATOMIC_MOVE);
        settle();
        assertThat(applied).containsExactly("2", "3", "4");
    }

    @Test
    void waitsForAFileThatIsStillBeingWritten() throws IOException {
        Files.writeString(file, "a=2");
        watch.poll();
        Files.writeString(file, "a=2000");
        settle();
        assertThat(applied).containsExactly("2000");
    }

    @Test
    void aMissingFileOrANewCommentChangesNothing() throws IOException {
        Files.writeString(file, "# comment\na=1");
        settle();
        Files.delete(file);
        settle();
        assertThat(applied).isEmpty();
    }

    private void settle() {
        IntStream.range(0, 4).forEach(unused -> watch.poll());
    }
}
