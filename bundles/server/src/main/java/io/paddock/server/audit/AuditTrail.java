package io.paddock.server.audit;

import io.paddock.api.AclEntry;
import io.paddock.api.Permission;
import io.paddock.api.acl.Peer;
import io.paddock.api.admin.Audit;
import io.paddock.api.admin.AuditEvent;
import io.paddock.internal.LogLimiter;
import io.paddock.internal.admin.Audits;
import io.paddock.protocol.CreateMode;
import io.paddock.protocol.NodePath;
import io.paddock.protocol.WriteRequest;
import io.paddock.server.acl.Credentials;
import io.paddock.server.acl.SchemePendingException;
import io.paddock.tree.Effect;
import io.paddock.tree.Step;
import io.paddock.tree.Tree;
import io.paddock.tree.Txn;
import java.net.InetAddress;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Tells every {@link Audit} service of clients' writes, in ZooKeeper's terms. Any thread may use it. */
public final class AuditTrail {

    private static final String EPHEMERAL_DELETION = "ephemeralZNodeDeletionOnSessionCloseOrExpire";

    private final List<Audit> audits = new CopyOnWriteArrayList<>();
    private final Audit everyAudit;

    public AuditTrail(LogLimiter lines) {
        this.everyAudit = new Audits(() -> audits, lines);
    }

    public void add(Audit audit) {
        audits.add(audit);
    }

    public void remove(Audit audit) {
        audits.remove(audit);
    }

    public boolean isKept() {
        return !audits.isEmpty();
    }

    /** Records what {@code request} came to in {@code step}. */
    public void wrote(WriteRequest request, Step step, Credentials credentials, Peer peer) {
        var writer = new Writer(step.txn().sessionId(), credentials, peer);
        boolean succeeded = step.txn() instanceof Txn.Write;
        if (request instanceof WriteRequest.Operation operation) {
            writer.did(operation, succeeded ? step.effects().get(0).change().path() : null);
        } else if (request instanceof WriteRequest.Multi multi && succeeded) {
            for (int i = 0; i < multi.operations().size(); i++) {
                writer.did(
                        multi.operations().get(i),
                        step.effects().get(i).change().path());
            }
        } else if (request instanceof WriteRequest.Multi) {
            writer.record("multiOperation", null, null, null, false);
        } else if (request instanceof WriteRequest.Reconfig) {
            writer.record("reconfig", Tree.CONFIG, null, null, succeeded);
        }
    }

    /** Records the ephemerals that went with a session. */
    public void sessionEnded(Step step) {
        String server = System.getProperty("user.name");
        for (Effect deletion : step.effects()) {
            everyAudit.record(new AuditEvent(
                    step.txn().sessionId(),
                    server,
                    null,
                    EPHEMERAL_DELETION,
                    deletion.change().path().toString(),
                    null,
                    null,
                    AuditEvent.Result.SUCCESS));
        }
    }

    /** The client behind one request. */
    private final class Writer {
        private final long sessionId;
        private final Credentials credentials;
        private final InetAddress address;
        private final String users;

        Writer(long sessionId, Credentials credentials, Peer peer) {
            this.sessionId = sessionId;
            this.credentials = credentials;
            this.address = peer.address().getAddress();
            this.users = String.join(",", credentials.userNames());
        }

        /** {@code changed} is null if the operation failed. */
        void did(WriteRequest.Operation operation, @Nullable NodePath changed) {
            boolean succeeded = changed != null;
            if (operation instanceof WriteRequest.Create create) {
                record("create", changed == null ? create.path() : changed, typeOf(create.mode()), null, succeeded);
            } else if (operation instanceof WriteRequest.Delete delete) {
                record("delete", delete.path(), null, null, succeeded);
            } else if (operation instanceof WriteRequest.SetData set) {
                record("setData", set.path(), null, null, succeeded);
            } else if (operation instanceof WriteRequest.SetAcl set) {
                String acl = set.acl().stream().map(this::describe).collect(Collectors.joining(","));
                record("setAcl", set.path(), null, acl, succeeded);
            }
        }

        void record(
                String operation,
                @Nullable NodePath path,
                @Nullable String type,
                @Nullable String acl,
                boolean succeeded) {
            everyAudit.record(new AuditEvent(
                    sessionId,
                    users,
                    address,
                    operation,
                    path == null ? null : path.toString(),
                    type,
                    acl,
                    AuditEvent.Result.of(succeeded)));
        }

        /** A digest id is as good as a password to whoever can guess offline, so ids are shown as getACL shows them. */
        private String describe(AclEntry entry) {
            String id;
            try {
                id = credentials.redact(entry).id();
            } catch (SchemePendingException pending) {
                id = "";
            }
            return entry.scheme() + ":" + id + ":" + Permission.letters(entry.permissions());
        }
    }

    private static @Nullable String typeOf(@Nullable CreateMode mode) {
        if (mode == null) {
            return null;
        }
        return switch (mode) {
            case TTL -> "persistent_with_ttl";
            case TTL_SEQUENTIAL -> "persistent_sequential_with_ttl";
            default -> mode.name().toLowerCase(Locale.ROOT);
        };
    }
}
