package io.paddock.migration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.paddock.api.storage.DurableFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;

/** Keeps a server off data that is no longer its own: the folder is renamed, and a plain file in its place says why. */
record Fence(String suffix, String explanation) {
    static final Fence ZOOKEEPER = new Fence(".imported", """
            Paddock has taken over this server. ZooKeeper's files are in %s, as ZooKeeper left them.

            This file keeps ZooKeeper from starting. On those old files it could form a second majority, without the
            writes made since. To go back to ZooKeeper, stop Paddock and run "paddock export".
            """);

    static final Fence PADDOCK = new Fence(".exported", """
            This server was handed back to ZooKeeper by "paddock export". Paddock's files are in %s.

            This file keeps Paddock from starting. On those old files it could form a second majority, without the
            writes made since. To take over from ZooKeeper again, delete this file.
            """);

    Path aside(Path folder) {
        return folder.resolveSibling(folder.getFileName() + suffix);
    }

    /** Whether {@link #raise} has begun since {@link #makeRoomFor}. */
    boolean standsAt(Path folder) {
        return Files.isRegularFile(folder) || (Files.notExists(folder) && Files.exists(aside(folder)));
    }

    /** Whether a crash came between the two renames, and a server has since begun afresh under the free name. */
    boolean wasUndercutAt(Path folder) {
        return Files.isDirectory(folder) && Files.exists(aside(folder)) && Files.exists(notice(folder));
    }

    /** Where the explanation waits until the folder's name is free. */
    Path notice(Path folder) {
        return folder.resolveSibling(folder.getFileName() + ".notice");
    }

    /** It does nothing twice, so after a crash it can be called again. */
    void raise(Path folder) throws IOException {
        if (Files.isRegularFile(folder)) {
            return;
        }
        Path notice = notice(folder);
        DurableFiles.replace(
                notice, explanation.formatted(aside(folder).getFileName()).getBytes(UTF_8));
        // ZooKeeper 3.4 does not notice that it is no folder, but refuses one that it cannot write to.
        Files.setPosixFilePermissions(notice, PosixFilePermissions.fromString("r--r--r--"));
        if (Files.exists(folder)) {
            makeRoomFor(folder);
            // No rename puts a file over a folder. So the name is free until the next call, and nothing comes between.
            Files.move(folder, aside(folder), StandardCopyOption.ATOMIC_MOVE);
        }
        Files.move(notice, folder, StandardCopyOption.ATOMIC_MOVE);
        DurableFiles.syncDirectory(requireNonNull(folder.getParent()));
    }

    /** What an earlier fence set aside is kept, under a number. */
    void makeRoomFor(Path folder) throws IOException {
        Path aside = aside(folder);
        for (int number = 1; Files.exists(aside); number++) {
            Path numbered = aside.resolveSibling(aside.getFileName() + "." + number);
            if (Files.notExists(numbered)) {
                Files.move(aside, numbered, StandardCopyOption.ATOMIC_MOVE);
                DurableFiles.syncDirectory(requireNonNull(folder.getParent()));
            }
        }
    }
}
