package io.paddock.shell;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.paddock.api.Zxid;
import io.paddock.api.admin.Audit;
import io.paddock.api.admin.AuditEvent;
import io.paddock.api.replication.Snapshot;
import io.paddock.internal.admin.CommittedState;
import io.paddock.internal.offline.Backup;
import io.paddock.internal.offline.Progress;
import io.paddock.shell.command.CommandFailure;
import io.paddock.shell.command.Shell;
import io.paddock.shell.link.Frame;
import io.paddock.shell.link.Frame.Kind;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Base64;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Streams a backup to {@code paddock backup}, which so writes the file as its own user and in its own file system. */
final class BackupSender extends OutputStream {
    private static final Logger LOG = LoggerFactory.getLogger(BackupSender.class);
    private static final int CHUNK_BYTES = 192 << 10;
    private static final long SYNC_LIMIT_SECONDS = 10;

    @FunctionalInterface
    interface Frames {
        void send(Frame frame) throws IOException;
    }

    private final Shell shell;
    private final Frames frames;

    BackupSender(Shell shell, Frames frames) {
        this.shell = shell;
        this.frames = frames;
    }

    /** Returns whether the backup was sent. If not, the reason was. */
    boolean send() throws IOException, InterruptedException {
        boolean sent = false;
        try {
            sent = stream();
            return sent;
        } finally {
            var event = AuditEvent.action(shell.user(), null, "backup", AuditEvent.Result.of(sent));
            shell.services().find(Audit.class).ifPresent(audit -> audit.record(event));
        }
    }

    private boolean stream() throws IOException, InterruptedException {
        boolean current = catchUp();
        Optional<CommittedState> state = shell.services().find(CommittedState.class);
        boolean unconfirmed =
                !current && state.filter(CommittedState::isUnconfirmedImport).isPresent();
        Optional<Snapshot> snapshot = state.map(CommittedState::snapshot);
        if (snapshot.isEmpty() || snapshot.get().zxid() == 0) {
            frames.send(new Frame(Kind.ERR, "This server has no data yet, so there is nothing to back up."));
            return false;
        }
        if (unconfirmed) {
            frames.send(new Frame(
                    Kind.ERR,
                    "This server has imported ZooKeeper's data and still waits for a leader, so the backup may"
                            + " lack the latest writes, or end in some that were never committed."));
        } else if (!current) {
            frames.send(new Frame(
                    Kind.ERR, "This server cannot reach a leader, so the backup may lack the latest writes."));
        }
        Backup.write(snapshot.get(), this, new Progress(LOG::debug, System::nanoTime));
        LOG.info("Sent a backup of {}", Zxid.toString(snapshot.get().zxid()));
        return true;
    }

    /** Brings this server up to every write that has been acknowledged anywhere. */
    private boolean catchUp() throws InterruptedException {
        try {
            shell.browser().sync().get(SYNC_LIMIT_SECONDS, SECONDS);
            return true;
        } catch (CommandFailure | ExecutionException | TimeoutException leaderless) {
            return false;
        }
    }

    @Override
    public void write(int single) throws IOException {
        write(new byte[] {(byte) single}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        for (int done = 0; done < length; done += CHUNK_BYTES) {
            byte[] chunk = Arrays.copyOfRange(bytes, offset + done, offset + Math.min(length, done + CHUNK_BYTES));
            frames.send(new Frame(Kind.DATA, Base64.getEncoder().encodeToString(chunk)));
        }
    }
}
