package io.paddock.harness;

import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The checkout that these classes were built in. */
public final class Repository {
    /** The folder of the top {@code pom.xml}. */
    public static final Path ROOT = findRoot();

    /** The unpacked distribution, which {@code mvn package} makes. */
    public static final Path DISTRIBUTION = ROOT.resolve("distribution/target/paddock");

    private Repository() {}

    private static Path findRoot() {
        try {
            Path classes = Path.of(Repository.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            for (Path folder = classes; folder != null; folder = folder.getParent()) {
                if (Files.isDirectory(folder.resolve("itests/harness"))) {
                    return folder;
                }
            }
            throw new IllegalStateException(classes + " is not inside a Paddock checkout");
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }
}
