package io.paddock.launcher.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.paddock.api.Printable;
import io.paddock.api.platform.Halt;
import io.paddock.config.routing.ServerFolder;
import io.paddock.launcher.command.Failure;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.CopyOnWriteArrayList;
import org.slf4j.LoggerFactory;

/**
 * Keeps a second server off a data directory. The system releases it when the process ends, however it ends, so the pid
 * in the file counts only while the file is locked.
 */
public final class DirectoryLock {
    // Two bytes of the file are locked. Whoever only asks tries the second, and so never keeps a server from the first.
    private static final long CLAIM = 0;
    private static final long PRESENCE = 1;

    private static final String STARTED = "started";

    /** Never closed, not by the collector either: {@code stop} takes the lock's end for that of the process and its ports. */
    private static final List<FileChannel> HELD = new CopyOnWriteArrayList<>();

    private final FileChannel file;

    private DirectoryLock(FileChannel file) {
        this.file = file;
        HELD.add(file);
    }

    public static DirectoryLock acquire(ServerFolder folder) {
        try {
            Files.createDirectories(folder.runtime());
            var file = FileChannel.open(pidFile(folder), CREATE, WRITE);
            if (file.tryLock(CLAIM, 1, false) == null) {
                file.close();
                String pid =
                        Files.readString(pidFile(folder)).lines().findFirst().orElse("");
                throw new Failure(
                        Halt.UNUSABLE_DATA,
                        "dataDir " + dataDir(folder) + " is in use by another server, process " + Printable.of(pid)
                                + ". Stop it, or give this one a dataDir of its own");
            }
            file.truncate(0).write(UTF_8.encode(ProcessHandle.current().pid() + "\n"));
            file.lock(PRESENCE, 1, false);
            return new DirectoryLock(file);
        } catch (IOException e) {
            throw unwritable(folder, e);
        }
    }

    public static Failure unwritable(ServerFolder folder, IOException cause) {
        return new Failure(
                Halt.UNUSABLE_DATA,
                "Cannot write to dataDir " + dataDir(folder) + ": " + Printable.of(cause.toString()));
    }

    private static String dataDir(ServerFolder folder) {
        return Printable.of(String.valueOf(folder.path().getParent()));
    }

    /** Tells {@link #startedHolder} that the server is up. */
    void markStarted() {
        try {
            file.write(UTF_8.encode(STARTED + "\n"));
        } catch (IOException e) {
            LoggerFactory.getLogger(DirectoryLock.class).warn("Cannot note in the pid file that the server is up", e);
        }
    }

    /** The pid of the other process that holds the lock. It changes nothing on disk. */
    public static OptionalLong holder(ServerFolder folder) throws IOException {
        return pidIn(linesIfHeld(folder));
    }

    /** The same, if that process is a server that is up. */
    public static OptionalLong startedHolder(ServerFolder folder) throws IOException {
        List<String> lines = linesIfHeld(folder);
        return lines.contains(STARTED) ? pidIn(lines) : OptionalLong.empty();
    }

    private static OptionalLong pidIn(List<String> lines) {
        return lines.stream()
                .filter(line -> line.matches("\\d{1,18}"))
                .mapToLong(Long::parseLong)
                .findFirst();
    }

    private static List<String> linesIfHeld(ServerFolder folder) throws IOException {
        try (var file = FileChannel.open(pidFile(folder), READ);
                FileLock free = file.tryLock(PRESENCE, 1, true)) {
            return free == null ? Files.readAllLines(pidFile(folder)) : List.of();
        } catch (AccessDeniedException e) {
            throw new Failure(
                    Halt.UNUSABLE_DATA,
                    "Cannot read " + Printable.of(pidFile(folder).toString()) + ". Run this as the server's user");
        } catch (FileSystemException neverRan) {
            return List.of();
        }
    }

    public static Path pidFile(ServerFolder folder) {
        return folder.runtime().resolve("pid");
    }
}
