package io.paddock.config;

import static io.paddock.config.FakeComponents.key;
import static io.paddock.config.FakeComponents.restartKey;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.paddock.api.platform.InvalidSettingException;
import io.paddock.api.platform.SettingsCheck;
import io.paddock.config.routing.Layer;
import io.paddock.internal.platform.Setting;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LiveSettingsTest {
    @interface Limits {
        int tickTime();

        String[] server_();

        String $4lw_fips$_$mode();

        String superDigest();
    }

    private final Properties system = new Properties();
    private final FakeComponents components = new FakeComponents()
            .declare(
                    "paddock.a",
                    key("tickTime", "Integer", "3000"),
                    restartKey("server.", "String", null),
                    key("4lw.fips-mode", "String", "x"),
                    key("superDigest", "String", ""))
            .declare(
                    "paddock.b",
                    key("tickTime", "Long", "3000"),
                    restartKey("lanes", "Integer", "2"),
                    key("dataDir", "String", null));

    @TempDir
    Path folder;

    @Test
    void eachKeyReachesEveryComponentThatDeclaresItInItsType() {
        start("tickTime=500\nserver.2=b\nserver.1=a");
        assertThat(components.delivered.get("paddock.a"))
                .containsEntry("tickTime", 500)
                .containsEntry("server.", new String[] {"1=a", "2=b"})
                .doesNotContainKey("lanes");
        assertThat(components.delivered.get("paddock.b"))
                .containsEntry("tickTime", 500L)
                .containsEntry("lanes", 2);
    }

    @Test
    void eachSourceBeatsThoseBeneathIt() {
        assertThat(start("").get("tickTime"))
                .extracting(Setting::value, Setting::source)
                .containsExactly("3000", "default");
        List<Layer> feature = List.of(Layer.parse("feature", "tickTime=1"));
        LiveSettings settings = start("");
        settings.route(feature, List.of());
        assertThat(settings.get("tickTime").value()).isEqualTo("1");

        system.put("zookeeper.tickTime", "2");
        settings = start("");
        settings.route(feature, List.of());
        assertThat(settings.get("tickTime"))
                .extracting(Setting::value, Setting::source)
                .containsExactly("2", "-D");
        settings.edit(file("tickTime=3"));
        assertThat(settings.get("tickTime").value()).isEqualTo("3");
        settings.route(feature, List.of(Layer.parse("x.cfg", "tickTime=4")));
        assertThat(settings.get("tickTime").value()).isEqualTo("4");
        assertThat(settings.set("tickTime", "5"))
                .extracting(Setting::value, Setting::source)
                .containsExactly("5", "config:set");
    }

    @Test
    void everyBadValueIsNamedWithItsFileAndKey() {
        assertThatThrownBy(() -> start("tickTime=fast\nlanes=1.5"))
                .hasMessage(
                        "zoo.cfg: tickTime=fast: must be a whole number\nzoo.cfg: lanes=1.5: must be a whole number");
        assertThat(components.delivered).isEmpty();
    }

    @Test
    void aRequiredKeyMustBeThere() {
        components.declare("paddock.c", key("token.key", "String", null));
        assertThatThrownBy(() -> start("")).hasMessage("zoo.cfg: token.key: is required");
    }

    @Test
    void aBadEditChangesNothing() {
        LiveSettings settings = start("tickTime=1");
        assertThatThrownBy(() -> settings.edit(file("tickTime=2\nlanes=many"))).hasMessageContaining("lanes=many");
        assertThatThrownBy(() -> settings.set("tickTime", "soon")).hasMessageStartingWith("config:set: tickTime=soon");
        assertThat(components.delivered.get("paddock.a")).containsEntry("tickTime", 1);
        assertThat(start("tickTime=1").get("tickTime").source()).isEqualTo("zoo.cfg");
    }

    @Test
    void aCheckSeesTheSettingsThroughTheirType() {
        var seen = new ArrayList<Object>();
        check(limits -> seen.addAll(List.of(limits.tickTime(), List.of(limits.server_()), limits.$4lw_fips$_$mode())));
        start("server.1=a");
        assertThat(seen).containsExactly(3000, List.of("1=a"), "x");
    }

    @Test
    void aSecretIsNeverShown() {
        check(limits -> {
            if (!limits.superDigest().contains(":")) {
                throw new InvalidSettingException("superDigest", limits.superDigest() + " has no colon");
            }
        });
        assertThatThrownBy(() -> start("superDigest=hunter2"))
                .hasMessage("zoo.cfg: superDigest=(hidden): (hidden) has no colon");
        LiveSettings settings = start("superDigest=a:hunter2");
        assertThat(settings.set("superDigest", "b:hunter2").value()).isEqualTo(Setting.HIDDEN);
        assertThat(settings.list().toString()).contains("superDigest").doesNotContain("hunter2");
        assertThat(components.delivered.get("paddock.a")).containsEntry("superDigest", "b:hunter2");
    }

    @Test
    void aSecretIsHiddenInAFamilyToo() {
        assertThat(start("server.password=hunter2\nserver.1=a").list().toString())
                .contains("server.password", "value=a")
                .doesNotContain("hunter2");
    }

    @Test
    void aKeyThatNeedsARestartKeepsItsValueUntilThen() {
        LiveSettings settings = start("server.1=a");
        settings.edit(file("lanes=8\nserver.2=b\ntickTime=7"));
        assertThat(components.delivered.get("paddock.b"))
                .containsEntry("lanes", 2)
                .containsEntry("tickTime", 7L);
        assertThat(components.delivered.get("paddock.a")).containsEntry("server.", new String[] {"1=a"});
        assertThat(settings.get("lanes"))
                .extracting(Setting::value, Setting::live, Setting::pending)
                .containsExactly("2", false, "8");
    }

    @Test
    void anOverrideSurvivesARestartUntilItIsUnset() {
        start("tickTime=1").set("tickTime", "2");
        LiveSettings restarted = start("tickTime=1");
        assertThat(restarted.get("tickTime").value()).isEqualTo("2");
        restarted.unset("tickTime");
        assertThat(components.delivered.get("paddock.a")).containsEntry("tickTime", 1);
        assertThat(start("tickTime=1").get("tickTime").value()).isEqualTo("1");
        assertThatThrownBy(() -> restarted.unset("tickTime")).hasMessageContaining("was not set");
    }

    @Test
    void aBadValueCannotHideBeneathAnOverride() {
        LiveSettings settings = start("");
        settings.set("tickTime", "2");
        settings.edit(file("tickTime=soon"));
        assertThatThrownBy(() -> settings.unset("tickTime")).hasMessageContaining("zoo.cfg: tickTime=soon");
        assertThat(settings.get("tickTime").value()).isEqualTo("2");
    }

    @Test
    void aBundleThatStartsIsServedOnlyIfItDeclaresSomethingNew() {
        LiveSettings settings = start("");
        components.delivered = Map.of();
        settings.reroute();
        assertThat(components.delivered).isEmpty();

        components.declare("paddock.c", key("colour", "String", "blue"));
        settings.reroute();
        assertThat(components.delivered).containsKey("paddock.c");
    }

    @Test
    void onlyKnownKeysCanBeSetAndDataDirIsNotOne() {
        LiveSettings settings = start("");
        assertThatThrownBy(() -> settings.set("tikTime", "1")).hasMessageContaining("Did you mean tickTime?");
        assertThatThrownBy(() -> settings.set("audit.enable", "true"))
                .hasMessageEndingWith("put its keys in the settings file");
        assertThatThrownBy(() -> settings.set("dataDir", "/x")).hasMessageContaining("only in the settings file");
    }

    @Test
    void aLayerNamedAfterAForeignPidGoesToItWhole() {
        start("")
                .route(
                        List.of(),
                        List.of(Layer.parse("org.example.x.cfg", "colour=red\ntickTime=9")
                                .namedAfter("org.example.x")));
        assertThat(components.delivered.get("org.example.x")).containsEntry("colour", "red");
        assertThat(components.delivered.get("paddock.a")).containsEntry("tickTime", 9);
    }

    private void check(Consumer<Limits> check) {
        components.checks.add(new SettingsCheck<Limits>() {
            @Override
            public String pid() {
                return "paddock.a";
            }

            @Override
            public Class<Limits> type() {
                return Limits.class;
            }

            @Override
            public void check(Limits settings) {
                check.accept(settings);
            }
        });
    }

    private LiveSettings start(String text) {
        var settings = new LiveSettings(file(text), system, components);
        settings.route(List.of(), List.of());
        return settings;
    }

    private Layer file(String text) {
        return Layer.parse("zoo.cfg", "dataDir=" + folder + "\n" + text);
    }
}
