package io.paddock.features.catalog;

import io.paddock.api.Printable;
import io.paddock.internal.platform.ChangeRefusedException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Finds the files that features name. Nothing is ever downloaded.
 *
 * @param home the folder of the distribution
 * @param localRepository the user's local Maven repository
 */
public record Installation(Path home, Path localRepository) {
    /** The framework property that holds {@link #home}. */
    public static final String HOME = "paddock.home";

    private static final Pattern MAVEN =
            Pattern.compile("mvn:([\\w.-]+)/([\\w.-]+)/([\\w.+-]+)(?:/([\\w.-]*)(?:/([\\w.-]+))?)?");

    public static Installation at(Path home) {
        String standard =
                Path.of(System.getProperty("user.home"), ".m2", "repository").toString();
        return new Installation(home, Path.of(System.getProperty("maven.repo.local", standard)));
    }

    public FeaturesFile features() {
        Path file = home.resolve("features.xml");
        return FeaturesFile.read(file.toString(), file);
    }

    boolean ships(Path file) {
        return file.startsWith(repository());
    }

    private Path repository() {
        return home.resolve("repository");
    }

    /** The file at a {@code mvn:} or {@code file:} URL, or at an absolute path. */
    public Path find(String location) {
        List<Path> places = places(location);
        return places.stream()
                .filter(Files::isRegularFile)
                .findFirst()
                .orElseThrow(() -> new ChangeRefusedException(Printable.of("Cannot find " + location + ". Looked for "
                        + places.stream().map(Path::toString).collect(Collectors.joining(" and ")))));
    }

    private List<Path> places(String location) {
        Matcher maven = MAVEN.matcher(location);
        if (maven.matches()) {
            String type = maven.group(4) == null
                            || maven.group(4).isEmpty()
                            || maven.group(4).equals("bundle")
                    ? "jar"
                    : maven.group(4);
            String classifier = maven.group(5) == null ? "" : "-" + maven.group(5);
            Path path = Path.of(maven.group(1).replace('.', '/'), maven.group(2), maven.group(3))
                    .resolve(maven.group(2) + "-" + maven.group(3) + classifier + "." + type);
            return List.of(repository().resolve(path), localRepository.resolve(path));
        }
        try {
            if (location.startsWith("file:")) {
                URI uri = URI.create(location.replace(" ", "%20"));
                return List.of(
                        uri.isOpaque() ? Path.of(uri.getSchemeSpecificPart()).toAbsolutePath() : Path.of(uri));
            }
            if (Path.of(location).isAbsolute()) {
                return List.of(Path.of(location));
            }
        } catch (IllegalArgumentException e) {
            throw new ChangeRefusedException(Printable.of(location + " is not a valid location: " + e.getMessage()), e);
        }
        throw new ChangeRefusedException(
                Printable.of(location) + " must be mvn:group/artifact/version, a file: URL or an absolute path");
    }
}
