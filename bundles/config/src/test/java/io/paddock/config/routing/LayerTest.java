package io.paddock.config.routing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LayerTest {
    private static final Map<String, String> CLEAN = Map.of("tickTime", "2000", "server.1", "zk1:2888:3888");
    private static final Layer NO_PROPERTIES = new Layer("-D", Map.of());

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "tickTime=2000\nserver.1=zk1:2888:3888\n",
                "tickTime=2000\r\nserver.1=zk1:2888:3888\r\n",
                "tickTime=2000\rserver.1=zk1:2888:3888",
                "\uFEFFtickTime=2000\nserver.1=zk1:2888:3888",
                "\uFEFF# comment\n! another\n\n  tickTime \t= 2000 \t\nserver.1 : zk1:2888:3888  \n",
                "tickTime 1\ntickTime 20\\\n   00\nserver.1=zk1\\:2888\\:3888",
                "\u00a0tickTime\u00a0=\u00a02000\u00a0\nserver.1=zk1:2888:3888"
            })
    void aFileReadsTheSameHoweverItWasSaved(String text) throws IOException {
        assertThat(read(text.getBytes(UTF_8)).values()).isEqualTo(CLEAN);
    }

    @Test
    void aLatin1CommentIsHarmlessAndALatin1PathIsRefused() throws IOException {
        assertThat(read("# Zürich\na=b".getBytes(ISO_8859_1)).values()).isEqualTo(Map.of("a", "b"));
        Layer file = read("dataDir=/Zürich".getBytes(ISO_8859_1));
        assertThatThrownBy(() -> ServerFolder.of(file, NO_PROPERTIES)).hasMessageContaining("is not UTF-8 text");
    }

    @Test
    void anUnreadableFileIsNamedWithTheCause() {
        assertThatThrownBy(() -> read("a=b".getBytes(UTF_16))).hasMessageContainingAll("zoo.cfg", "UTF-16");
        assertThatThrownBy(() -> read("a=c:\\users".getBytes(UTF_8))).hasMessageContainingAll("zoo.cfg", "backslash");
        assertThatThrownBy(() -> Layer.read(folder.resolve("no.cfg"))).hasMessageContaining("no.cfg does not exist");
    }

    @Test
    void zooKeepersPropertiesArriveUnderTheirFileNames() {
        var system = new Properties();
        system.putAll(Map.of(
                "zookeeper.skipACL",
                "yes",
                "jute.maxbuffer",
                "0xff",
                "znode.container.checkIntervalMs",
                "1",
                "tickTime",
                "1"));
        assertThat(Layer.ofSystem(system).values())
                .isEqualTo(Map.of("skipACL", "yes", "jute.maxbuffer", "0xff", "znode.container.checkIntervalMs", "1"));
    }

    @Test
    void aMissingDataDirPointsAtOneInAnotherCase() {
        assertThatThrownBy(() -> ServerFolder.of(Layer.parse("zoo.cfg", "datadir=/x"), NO_PROPERTIES))
                .hasMessage("zoo.cfg: dataDir is required. Keys are case-sensitive, and the file has datadir");
    }

    @Test
    void aQuotedDataDirIsNotTakenForANewEmptyFolder() {
        assertThatThrownBy(() -> ServerFolder.of(Layer.parse("zoo.cfg", "dataDir=\"/x\""), NO_PROPERTIES))
                .hasMessageContaining("quotes");
        assertThatThrownBy(() -> ServerFolder.of(Layer.parse("zoo.cfg", "dataDir=/x # data"), NO_PROPERTIES))
                .hasMessageContaining("comment");
    }

    @Test
    void aStateFileKeepsAnyTextAndIsPrivate() throws IOException {
        var file = new StateFile(folder.resolve("state/x.cfg"));
        var values = Map.of("a b", "x\ny=#\\é", "empty", "");
        file.write(values);
        assertThat(file.read()).isEqualTo(values);
        assertThat(Files.getPosixFilePermissions(file.path()))
                .allMatch(permission -> permission.name().startsWith("OWNER"));
    }

    private Layer read(byte[] content) throws IOException {
        return Layer.read(Files.write(folder.resolve("zoo.cfg"), content));
    }
}
