package io.paddock.itests.plugins;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import aQute.bnd.osgi.Builder;
import aQute.bnd.osgi.EmbeddedResource;
import aQute.bnd.osgi.Jar;
import io.paddock.harness.Repository;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** A bundle to deploy. Each method below builds one, from the shipped jars and the package {@code editions}. */
public record Plugin(String symbolicName, byte[] jar) {
    /** How the symbolic name of a shipped bundle begins. */
    static final String SHIPPED = "io.paddock.";

    private static final String EDITIONS = "io.paddock.itests.plugins.editions";
    private static final String FILE_STORAGE = "io.paddock.storage.file";
    private static final Map<List<String>, Plugin> BUILT = new ConcurrentHashMap<>();

    /** The shipped bundle of a module such as {@code quorum-zab}. */
    public static Plugin shipped(String module) throws IOException {
        Path folder = Repository.DISTRIBUTION.resolve("repository/io/paddock/paddock-" + module);
        return new Plugin(
                SHIPPED + module.replace('-', '.'),
                Files.readAllBytes(jarsIn(folder).get(0)));
    }

    static Plugin nameScheme(int edition) throws Exception {
        return build("test.name", "", "NameScheme").edition(edition);
    }

    static Plugin throwingScheme() throws Exception {
        return build("test.throwing", "", "ThrowingScheme");
    }

    static Plugin reaper(int edition) throws Exception {
        return build("test.reaper", "", "SuffixReaper").edition(edition);
    }

    static Plugin lockHolder() throws Exception {
        return build("test.holder", "", "LockHolder");
    }

    static Plugin store(String name, Path witness) throws Exception {
        return build("test.store." + name, FILE_STORAGE, "WitnessedStore")
                .with("Store", name)
                .witness(witness);
    }

    static Plugin log(Path witness) throws Exception {
        return build(FILE_STORAGE, FILE_STORAGE, "WitnessedLog", "*.FileSnapshotProvider")
                .witness(witness);
    }

    static Plugin flawedLog(String flaw) throws Exception {
        return build(FILE_STORAGE, FILE_STORAGE, "FlawedLog", "*.FileSnapshotProvider")
                .with("Flaw", flaw);
    }

    static Plugin flawedStore(String flaw) throws Exception {
        return build(FILE_STORAGE, FILE_STORAGE, "FlawedStore", "*.FileLogProvider")
                .with("Flaw", flaw);
    }

    static Plugin quorum(Path witness) throws Exception {
        return build("io.paddock.quorum.zab", "io.paddock.quorum.*", "WitnessedQuorum", "*Check")
                .witness(witness);
    }

    static Plugin transport(int edition) throws Exception {
        return build("io.paddock.transport.netty", "io.paddock.transport.*", "SigningTransport", "*Check")
                .edition(edition);
    }

    /** A server that reports its version as {@code edition-N}. */
    static Plugin server(int edition) throws Exception {
        byte[] properties = ("version=edition-" + edition).getBytes(UTF_8);
        return shipped("server")
                .edition(edition)
                .edit(jar -> jar.putResource(
                        "io/paddock/server/monitor/build.properties", new EmbeddedResource(properties, 0)));
    }

    public Plugin edition(int number) throws Exception {
        return with("Bundle-Version", number + ".0.0");
    }

    private Plugin witness(Path file) throws Exception {
        return with("Witness", file.toString());
    }

    private Plugin with(String header, String value) throws Exception {
        return edit(jar -> jar.getManifest().getMainAttributes().putValue(header, value));
    }

    private Plugin edit(Edit edit) throws Exception {
        try (var edited = new Jar(symbolicName, new ByteArrayInputStream(jar))) {
            edit.apply(edited);
            return new Plugin(symbolicName, bytes(edited));
        }
    }

    /** Of the components in the {@code embedded} packages, only those that {@code kept} matches run. */
    private static Plugin build(String symbolicName, String embedded, String component, String... kept)
            throws Exception {
        List<String> key = List.of(symbolicName, component);
        if (!BUILT.containsKey(key)) {
            String components = EDITIONS + "." + component + "," + String.join(",", kept);
            try (var builder = new Builder()) {
                builder.addClasspath(Path.of(Plugin.class
                                .getProtectionDomain()
                                .getCodeSource()
                                .getLocation()
                                .toURI())
                        .toFile());
                for (Path jar : jarsIn(Repository.DISTRIBUTION)) {
                    builder.addClasspath(jar.toFile());
                }
                builder.setProperty("Bundle-SymbolicName", symbolicName);
                builder.setProperty("Private-Package", EDITIONS + "," + embedded);
                // The other components come along, but never run, so what only they need is not imported.
                builder.setProperty(
                        "Import-Package",
                        "io.paddock.api.*,io.paddock.internal.*,io.paddock.wire.*,!io.paddock.*,!org.jspecify.*,!com.google.*,!org.apache.hadoop.*,!io.netty.handler.ssl,*");
                builder.setProperty("-conditionalpackage", "io.airlift.compress.*");
                builder.setProperty("-dsannotations", components);
                builder.setProperty("-metatypeannotations", components + ",*Config");
                builder.setProperty("-noimportjava", "true");
                BUILT.put(key, new Plugin(symbolicName, bytes(builder.build())));
                assertThat(builder.getErrors()).isEmpty();
            }
        }
        return BUILT.get(key);
    }

    private static byte[] bytes(Jar jar) throws Exception {
        var bytes = new ByteArrayOutputStream();
        jar.write(bytes);
        return bytes.toByteArray();
    }

    private static List<Path> jarsIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(file ->
                            file.toString().endsWith(".jar") && !file.toString().endsWith("-sources.jar"))
                    .sorted()
                    .toList();
        }
    }

    private interface Edit {
        void apply(Jar jar) throws Exception;
    }
}
