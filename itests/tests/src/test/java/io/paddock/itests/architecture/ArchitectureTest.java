package io.paddock.itests.architecture;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.Location;
import io.paddock.harness.Repository;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads the jars of the distribution. A new swappable bundle must be added to the lists below. */
class ArchitectureTest {
    private static JavaClasses shipped;

    @BeforeAll
    static void readTheDistribution() throws IOException {
        shipped = new ClassFileImporter()
                .withImportOption(location -> location.contains("!/io/paddock/") && !location.contains("package-info"))
                .importLocations(jars().stream()
                        .filter(jar -> jar.getFileName().toString().startsWith("paddock-"))
                        .map(jar -> Location.of(jar.toUri()))
                        .toList());
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("io.paddock.(**)").should().beFreeOfCycles().check(shipped);
    }

    @Test
    void theApiNeedsOnlyJava() {
        classes()
                .that()
                .resideInAPackage("io.paddock.api..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage("io.paddock.api..", "java..", "javax..", "org.jspecify..", "org.osgi.annotation..")
                .check(shipped);
    }

    /** A provider that lists no {@code internal} is one that anybody could have written. */
    @ParameterizedTest(name = "{0} may use api and [{1}]")
    @CsvSource({
        "internal, ''",
        "json, ''",
        "wire, ''",
        "protocol, wire",
        "tree, internal wire protocol",
        "server, internal wire protocol tree",
        "journal, internal wire",
        "quorum, internal wire",
        "storage.file, wire",
        "storage.lmdb, ''",
        "transport.netty, internal wire protocol",
        "auth.digest, ''",
        "auth.ip, ''",
        "auth.x509, ''",
        "auth.sasl, internal",
        "tls, internal",
        "audit, ''",
        "admin, internal json",
        "console, internal",
        "client, internal wire protocol",
        "tools, internal wire protocol tree",
        "reaper.container, ''",
        "reaper.ttl, ''",
        "recipes, internal protocol",
        "migration, internal wire protocol tree"
    })
    void swappableBundlesMeetOnlyThroughContracts(String bundle, String libraries) {
        String[] allowed = Stream.concat(Stream.of("api", bundle), Stream.of(libraries.split(" ", -1)))
                .filter(name -> !name.isEmpty())
                .map(name -> "io.paddock." + name + "..")
                .toArray(String[]::new);
        noClasses()
                .that()
                .resideInAPackage("io.paddock." + bundle + "..")
                .should()
                .dependOnClassesThat(resideInAPackage("io.paddock..").and(not(resideInAnyPackage(allowed))))
                .check(shipped);
    }

    @Test
    void nothingReachesIntoASwappableBundle() {
        for (String bundle : List.of("server", "journal", "quorum", "storage", "transport", "auth", "reaper")) {
            String inside = "io.paddock." + bundle + "..";
            noClasses()
                    .that()
                    .resideOutsideOfPackage(inside)
                    .should()
                    .dependOnClassesThat()
                    .resideInAPackage(inside)
                    .check(shipped);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"io.paddock.tree..", "io.paddock.protocol..", "io.paddock.quorum.zab.."})
    void coresHaveNoIoThreadsClockOrOsgi(String core) {
        noClasses()
                .that()
                .resideInAPackage(core)
                .should()
                .dependOnClassesThat(resideInAnyPackage(
                                "java.io..",
                                "java.nio.file..",
                                "java.nio.channels..",
                                "java.net..",
                                "java.util.concurrent",
                                "java.util.concurrent.locks",
                                "io.netty..",
                                "org.osgi..")
                        .and(not(belongToAnyOf(
                                IOException.class, InetSocketAddress.class, Executor.class, TimeUnit.class)))
                        .or(belongToAnyOf(Thread.class)))
                .orShould()
                .callMethod(System.class, "nanoTime")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .orShould()
                .callMethod(Instant.class, "now")
                .orShould()
                .callConstructor(Random.class)
                .check(shipped);
    }

    @Test
    void noClassOfZooKeeperOrCuratorShips() throws IOException {
        var entries = new ArrayList<String>();
        for (Path jar : jars()) {
            try (InputStream in = Files.newInputStream(jar)) {
                list(new ZipInputStream(in), entries);
            }
        }
        assertThat(entries).contains("io/paddock/api/Stat.class");
        assertThat(entries)
                .filteredOn(name -> name.matches(".*org/apache/(zookeeper|jute|curator)/.*"))
                .isEmpty();
    }

    private static void list(ZipInputStream jar, List<String> entries) throws IOException {
        for (ZipEntry entry = jar.getNextEntry(); entry != null; entry = jar.getNextEntry()) {
            entries.add(entry.getName());
            if (entry.getName().endsWith(".jar")) {
                list(new ZipInputStream(jar), entries);
            }
        }
    }

    private static List<Path> jars() throws IOException {
        try (Stream<Path> files = Files.walk(Repository.DISTRIBUTION)) {
            return files.filter(file -> file.toString().endsWith(".jar")).toList();
        }
    }
}
