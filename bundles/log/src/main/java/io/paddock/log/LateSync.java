package io.paddock.log;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.paddock.api.Printable;
import io.paddock.api.storage.DurableFiles;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Syncs a rotating file a second after it was written to, on a thread for which no client waits. */
final class LateSync {
    private static final Logger LOG = LoggerFactory.getLogger(LateSync.class);

    private final Path file;
    private final Executor later;
    private final AtomicBoolean due = new AtomicBoolean();
    private boolean failing;

    LateSync(Path file, Executor later) {
        this.file = file;
        this.later = later;
    }

    /** Its thread is there only while lines come. */
    static Executor afterASecond() {
        var timer = new ScheduledThreadPoolExecutor(1, task -> {
            var thread = new Thread(task, "paddock-audit-sync");
            thread.setDaemon(true);
            return thread;
        });
        timer.setKeepAliveTime(2, SECONDS);
        timer.allowCoreThreadTimeOut(true);
        return task -> {
            var unused = timer.schedule(task, 1, SECONDS);
        };
    }

    void written() {
        if (!due.getAndSet(true)) {
            later.execute(this::sync);
        }
    }

    private synchronized void sync() {
        due.set(false);
        try {
            // In this order no line escapes through a rotation, before or between the two.
            force(file);
            force(NumberedFiles.older(file, 1));
            Path folder = requireNonNull(file.getParent());
            DurableFiles.syncDirectory(folder);
            failing = false;
        } catch (IOException e) {
            if (!failing) {
                LOG.error(
                        "Cannot sync {}, so a power cut may lose its lines: {}",
                        Printable.of(file.toString()),
                        Printable.of(e.toString()));
            }
            failing = true;
        }
    }

    private static void force(Path file) throws IOException {
        try (var channel = FileChannel.open(file, StandardOpenOption.READ)) {
            channel.force(false);
        } catch (NoSuchFileException notYet) {
            // There is nothing in it to lose.
        }
    }
}
