package io.paddock.features;

import io.paddock.api.storage.DurableFiles;
import io.paddock.config.routing.StateFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The server's own copies of drop-ins, named by their content, and the list of those last in use. */
final class Copies {
    private final Path folder;
    private final StateFile inUse;

    Copies(Path platform) {
        folder = platform.resolve("drop-ins");
        inUse = new StateFile(platform.resolve("drop-ins.cfg"));
    }

    Path take(Path original) throws IOException {
        byte[] content = Files.readAllBytes(original);
        Path copy = folder.resolve(digest(content));
        if (!Files.exists(copy)) {
            DurableFiles.createDirectory(folder);
            DurableFiles.replace(copy, content);
        }
        return copy;
    }

    private static String digest(byte[] content) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(content), 0, 12);
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError(e);
        }
    }

    /** The copy of each file that was in use when the server last ran. */
    Map<String, Path> lastInUse() {
        var copies = new TreeMap<String, Path>();
        inUse.read().forEach((name, digest) -> copies.put(name, folder.resolve(digest)));
        return copies;
    }

    void recordInUse(Map<String, DropIn> dropIns) {
        var digests = new TreeMap<String, String>();
        dropIns.forEach(
                (name, dropIn) -> digests.put(name, dropIn.copy().getFileName().toString()));
        if (!digests.equals(inUse.read())) {
            inUse.write(digests);
        }
    }

    void deleteAllBut(Set<Path> needed) throws IOException {
        if (Files.isDirectory(folder)) {
            try (Stream<Path> copies = Files.list(folder)) {
                for (Path copy : copies.filter(file -> !needed.contains(file)).toList()) {
                    Files.delete(copy);
                }
            }
        }
    }
}
