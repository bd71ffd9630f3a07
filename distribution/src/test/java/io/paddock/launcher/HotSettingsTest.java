package io.paddock.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HotSettingsTest {
    @TempDir
    Path folder;

    @Test
    void aSavedFileIsAppliedWholeOrNotAtAll() throws Exception {
        var site = Site.in(folder).withProbe().drop("greeter.jar", Fixtures.greeter("greeter", 1));
        try (var server = site.launch()) {
            server.started().await("says hello, world");
            site.configure("greeting=ahoy", "greeter.size=11");
            server.await("The edit is refused", site.settings() + ": greeter.size=11: must be at most 10");
            assertThat(server.output()).doesNotContain("says ahoy");

            site.configure("greeting=hej", "greeter.size=5", "greeter.pin=hunter2", "logLevel=DEBUG");
            server.await("says hej");
            server.await("DEBUG", "greeter has size 1");
            server.await("WARN", "greeter.size=5 needs a restart");
            server.await("greeter.pin is now (hidden)");
            server.ask("settings");
            assertThat(server.output()).doesNotContain("hunter2", "leaves");
        }
    }

    @Test
    void anOverrideOutlastsARestartAndWarnsOfTheEditThatItHides() throws Exception {
        var site = Site.in(folder).withProbe().drop("greeter.jar", Fixtures.greeter("greeter", 1));
        String written = Files.readString(site.settings());
        try (var server = site.launch()) {
            assertThat(server.started().ask("set greeting ahoy")).isEqualTo("ahoy");
            assertThat(server.output()).contains("says ahoy");
        }
        assertThat(site.settings()).hasContent(written);
        try (var server = site.launch()) {
            server.started().await("says ahoy");
            site.configure("greeting=hej");
            server.await("WARN", "greeting=hej has no effect", "config:unset greeting");
            assertThat(server.ask("unset greeting")).isEqualTo("done");
            server.await("says hej");
        }
    }
}
