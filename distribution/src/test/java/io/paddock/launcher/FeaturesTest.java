package io.paddock.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FeaturesTest {
    @TempDir
    Path folder;

    @Test
    void anInstallBringsNestedFeaturesAndSettingsAndOutlastsARestart() throws Exception {
        var site = Site.in(folder).withProbe();
        Path local = Files.createDirectories(folder.resolve("m2/org/example/greeter/1"));
        Files.write(local.resolve("greeter-1.jar"), Fixtures.greeter("greeter", 1));
        Path file = features("""
                <feature name="lib" version="1">%s</feature>
                <feature name="lib" version="2">%s</feature>
                <feature name="app" version="1">
                  <feature version="[1,2)">lib</feature>
                  <bundle>mvn:org.example/greeter/1</bundle>%s
                  <config name="paddock.greeter">greeting=ahoy</config>
                </feature>""".formatted(
                        site.bundle("lib1.jar", Fixtures.library(1)),
                        site.bundle("lib2.jar", Fixtures.library(2)),
                        site.bundle("reader.jar", Fixtures.plain("reader"))));
        var command = Launched.paddock("run", site.settings().toString());
        command.environment().merge("JVMFLAGS", " -Dmaven.repo.local=" + folder.resolve("m2"), String::concat);

        String before;
        try (var server = new Launched(command)) {
            before = server.started().ask("bundles");
            assertThat(server.ask("repo-add " + file.toUri())).isEqualTo("done");
            assertThat(server.ask("install app")).isEqualTo("done");
            assertThat(server.output())
                    .contains("says ahoy", "reader has library 1.0.0")
                    .doesNotContain("says hello");
            assertThat(server.ask("uninstall lib")).isEqualTo("refused: The feature app needs lib/[1,2)");
            assertThat(server.ask("uninstall paddock-server")).contains("refused", "cannot run without");
            assertThat(server.ask("repo-remove " + file.toUri())).startsWith("refused: Uninstall its feature");
        }
        try (var server = new Launched(command)) {
            assertThat(server.started().ask("installed")).contains("app/1", "lib/1");
            assertThat(server.ask("uninstall app")).isEqualTo("done");
            assertThat(server.ask("repo-remove " + file.toUri())).isEqualTo("done");
            assertThat(server.ask("bundles")).isEqualTo(before);
            assertThat(server.ask("get greeting")).startsWith("refused");
        }
    }

    @Test
    void aFailedInstallLeavesNothingAndRestartsNothing() throws Exception {
        var site = Site.in(folder).withProbe().drop("bystander.jar", Fixtures.greeter("bystander", 1));
        String good = site.bundle("good.jar", Fixtures.greeter("good", 1));
        Path file = features("""
                <feature name="missing">%1$s<bundle>file:/no/such.jar</bundle></feature>
                <feature name="unresolvable">%1$s%2$s</feature>
                <feature name="throwing">%1$s%3$s</feature>
                <feature name="halting">%1$s%4$s</feature>
                <feature name="misconfigured">%1$s<config name="paddock.greeter">greeter.size=0</config></feature>
                """.formatted(
                        good,
                        site.bundle("reader.jar", Fixtures.plain("reader")),
                        site.bundle("throwing.jar", Fixtures.greeter("throwing", 1, "Fault", "throw")),
                        site.bundle("halting.jar", Fixtures.greeter("halting", 1, "Fault", "halt"))));
        try (var server = site.launch()) {
            server.started().ask("repo-add " + file);
            List<String> before = List.of(server.ask("bundles"), server.ask("installed"));
            assertThat(server.ask("install missing")).contains("refused: Cannot find file:/no/such.jar");
            assertThat(server.ask("install unresolvable"))
                    .contains("refused: reader cannot be resolved", "io.paddock.fixtures.library");
            assertThat(server.output()).doesNotContain("good 1.0.0");
            assertThat(server.ask("install throwing"))
                    .contains("refused: throwing failed to start", "out of greetings");
            assertThat(server.ask("install halting"))
                    .contains("refused: halting failed to start", "no greeting is safe");
            assertThat(server.ask("install misconfigured"))
                    .contains("refused: feature misconfigured", "greeter.size=0");
            assertThat(List.of(server.ask("bundles"), server.ask("installed"))).isEqualTo(before);
            assertThat(server.output()).doesNotContain("bystander 1.0.0 leaves");
        }
    }

    @Test
    void theFeaturesKeyIsLive() throws Exception {
        var site = Site.in(folder).withProbe();
        Path file = features("<feature name='x'>" + site.bundle("x.jar", Fixtures.greeter("x", 1)) + "</feature>");
        try (var server = site.launch()) {
            server.started().ask("repo-add " + file);
            site.configure("features=x", "greeting=ahoy");
            server.await("x 1.0.0 says ahoy");
            site.configure("features=y");
            server.await("The edit is refused", "There is no feature y");
            site.configure();
            server.await("Uninstalled the feature x");
        }
    }

    @Test
    void withoutTheFeatureNothingIsDroppedIn() throws Exception {
        var site = Site.in(folder, "features=-drop-ins").drop("greeter.jar", Fixtures.greeter("greeter", 1));
        try (var server = site.launch()) {
            assertThat(server.started().output()).doesNotContain("greeter");
            site.configure();
            server.await("greeter 1.0.0 says");
        }
    }

    private Path features(String xml) throws IOException {
        return Files.writeString(
                folder.resolve("features.xml"),
                "<features xmlns='http://karaf.apache.org/xmlns/features/v1.6.0'>" + xml + "</features>");
    }
}
