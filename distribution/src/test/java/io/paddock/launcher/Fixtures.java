package io.paddock.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import aQute.bnd.osgi.Builder;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Builds bundles from the classes in {@code io.paddock.fixtures}. */
final class Fixtures {
    private static final Map<List<Object>, byte[]> BUILT = new HashMap<>();

    private Fixtures() {}

    static byte[] greeter(String name, int version) {
        return bundle("greeter", name, version, Map.of());
    }

    static byte[] greeter(String name, int version, String header, String value) {
        return bundle("greeter", name, version, Map.of(header, value));
    }

    static byte[] library(int version) {
        return bundle("library", "library", version, Map.of("Export-Package", "io.paddock.fixtures.library"));
    }

    static byte[] store(String name, int version, String store) {
        return bundle("store", name, version, Map.of("Store", store));
    }

    static byte[] brokenQuorum() {
        return bundle("quorum", "io.paddock.quorum.zab", 2, Map.of());
    }

    static byte[] plain(String fixture) {
        return bundle(fixture, fixture, 1, Map.of());
    }

    private static byte[] bundle(String fixture, String name, int version, Map<String, String> headers) {
        return BUILT.computeIfAbsent(List.of(fixture, name, version, headers), unused -> {
            try (var builder = new Builder()) {
                for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
                    if (entry.matches(
                            ".*(test-classes|paddock-(api|internal).*|bundles/(api|internal)/.*|slf4j-api.*|org\\.osgi\\..*|felix\\.framework.*)")) {
                        builder.addClasspath(new File(entry));
                    }
                }
                builder.setProperty("Bundle-SymbolicName", name);
                builder.setProperty("Bundle-Version", version + ".0.0");
                builder.setProperty("Private-Package", "io.paddock.fixtures." + fixture);
                builder.setProperty("-noimportjava", "true");
                headers.forEach(builder::setProperty);
                var jar = new ByteArrayOutputStream();
                builder.build().write(jar);
                assertThat(builder.getErrors()).isEmpty();
                return jar.toByteArray();
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        });
    }
}
