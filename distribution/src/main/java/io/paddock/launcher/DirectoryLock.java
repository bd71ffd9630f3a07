package io.paddock.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.paddock.api.Printable;
import io.paddock.api.platform.Halt;
import io.paddock.config.routing.ServerFolder;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Keeps a second server off a data directory. The system releases it when the process ends, however it ends. */
final class DirectoryLock implements AutoCloseable {
    private final FileChannel file;

    private DirectoryLock(FileChannel file) {
        this.file = file;
    }

    static DirectoryLock acquire(ServerFolder folder) {
        String dataDir = Printable.of(String.valueOf(folder.path().getParent()));
        try {
            Path path = Files.createDirectories(folder.runtime()).resolve("pid");
            var file = FileChannel.open(path, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (file.tryLock() == null) {
                file.close();
                throw new Failure(
                        Halt.UNUSABLE_DATA,
                        "dataDir " + dataDir + " is in use by another server, process "
                                + Printable.of(Files.readString(path).strip())
                                + ". Stop it, or give this one a dataDir of its own");
            }
            file.truncate(0).write(UTF_8.encode(ProcessHandle.current().pid() + "\n"));
            return new DirectoryLock(file);
        } catch (IOException e) {
            throw new Failure(
                    Halt.UNUSABLE_DATA, "Cannot write to dataDir " + dataDir + ": " + Printable.of(e.toString()));
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
