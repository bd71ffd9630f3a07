package io.paddock.server.lane;

import io.paddock.internal.admin.Sessions;
import io.paddock.internal.transport.Limit;
import io.paddock.protocol.EventType;
import io.paddock.protocol.NodePath;
import io.paddock.protocol.Notification;
import io.paddock.protocol.WatchKind;
import io.paddock.server.limits.Holdings;
import io.paddock.server.limits.Limiter;
import io.paddock.tree.Acl;
import io.paddock.tree.Change;
import io.paddock.tree.Effect;
import io.paddock.tree.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One lane's watches. Setting, firing and removing one each take constant time. */
final class Watches {
    private static final int ONE_SHOT = WatchKind.DATA.bit() | WatchKind.CHILD.bit();
    private static final int ON_NODE = WatchKind.DATA.bit() | WatchKind.PERSISTENT.bit() | WatchKind.RECURSIVE.bit();
    private static final int ON_CHILDREN = WatchKind.CHILD.bit() | WatchKind.PERSISTENT.bit();

    /** A watch, its path and its entries in two tables. */
    private static final int WATCH_BYTES = 168;

    /** Receives an event, with the ACL that decides whether its client may know of it. */
    interface Listener {
        void changed(Notification event, Acl acl);
    }

    private record Held(NodePath path, int kinds) {}

    /** The newest watch on each path; the others hang from it. */
    private final Map<NodePath, Watch> byPath = new HashMap<>();

    private final Limiter limiter;
    private long count;
    private int recursiveCount;
    private long eventCount;

    Watches(Limiter limiter) {
        this.limiter = limiter;
    }

    Watcher watcher(Listener listener, Holdings.Account account) {
        return new Watcher(listener, account);
    }

    /** Each kind of watch on a path counts. */
    long count() {
        return count;
    }

    void fire(Step step) {
        if (byPath.isEmpty()) {
            return;
        }
        long zxid = step.tree().zxid();
        for (Effect effect : step.effects()) {
            Change change = effect.change();
            Acl parentAcl = effect.parentAcl();
            if (change instanceof Change.SetData) {
                fire(
                        new Notification(EventType.DATA_CHANGED, change.path(), zxid),
                        ON_NODE,
                        effect.node().acl());
            } else if (change instanceof Change.Create) {
                fire(
                        new Notification(EventType.CREATED, change.path(), zxid),
                        ON_NODE,
                        effect.node().acl());
            } else if (change instanceof Change.Delete) {
                fire(
                        new Notification(EventType.DELETED, change.path(), zxid),
                        WatchKind.ANY,
                        effect.node().acl());
            }
            if (parentAcl != null) {
                fire(
                        new Notification(
                                EventType.CHILDREN_CHANGED, change.path().parent(), zxid),
                        ON_CHILDREN,
                        parentAcl);
            }
        }
    }

    private void fire(Notification event, int kinds, Acl acl) {
        eventCount++;
        fireAt(event.path(), kinds, event, acl);
        if (recursiveCount > 0 && (kinds & WatchKind.RECURSIVE.bit()) != 0) {
            event.path().forEachAncestor(ancestor -> fireAt(ancestor, WatchKind.RECURSIVE.bit(), event, acl));
        }
    }

    private void fireAt(NodePath path, int kinds, Notification event, Acl acl) {
        Watch watch = byPath.get(path);
        while (watch != null) {
            Watch older = watch.older;
            if ((watch.kinds & kinds) != 0) {
                watch.clear(kinds & ONE_SHOT);
                watch.watcher.tellOnce(event, acl);
            }
            watch = older;
        }
    }

    /** One connection's share of the table. */
    final class Watcher {
        private final Listener listener;
        private final Map<NodePath, Watch> own = new HashMap<>();

        private final Holdings.Account account;
        private long lastEvent;
        private boolean refused;

        private Watcher(Listener listener, Holdings.Account account) {
            this.listener = listener;
            this.account = account;
        }

        void add(NodePath path, WatchKind kind) {
            Watch watch = own.get(path);
            if (watch == null && own.size() >= limiter.get(Limit.WATCHES)) {
                refused = true;
                return;
            }
            if (watch == null) {
                watch = new Watch(this, path);
                own.put(path, watch);
                account.add(WATCH_BYTES + path.length());
            }
            watch.set(kind.bit());
        }

        /** Whether a watch has been left out since the last call, as there were too many. */
        boolean takeRefusal() {
            boolean was = refused;
            refused = false;
            return was;
        }

        /** Whether there is a watch on {@code path} whose bit is in {@code kinds}. */
        boolean has(NodePath path, int kinds) {
            Watch watch = own.get(path);
            return watch != null && (watch.kinds & kinds) != 0;
        }

        void remove(NodePath path, int kinds) {
            Watch watch = own.get(path);
            if (watch != null) {
                watch.clear(kinds);
            }
        }

        void removeAll() {
            List.copyOf(own.values()).forEach(watch -> watch.clear(WatchKind.ANY));
        }

        int pathCount() {
            return own.size();
        }

        /** Copies the table at once, and leaves the costly part to whichever thread asks the result. */
        Supplier<List<Sessions.Watch>> describe() {
            List<Held> held = new ArrayList<>(own.size());
            own.values().forEach(watch -> held.add(new Held(watch.path, watch.kinds)));
            return () -> held.stream()
                    .flatMap(watch -> Stream.of(WatchKind.values())
                            .filter(kind -> (watch.kinds() & kind.bit()) != 0)
                            .map(kind -> new Sessions.Watch(
                                    watch.path().toString(), kind.name().toLowerCase(Locale.ROOT))))
                    .toList();
        }

        private void tellOnce(Notification event, Acl acl) {
            if (lastEvent != eventCount) {
                lastEvent = eventCount;
                listener.changed(event, acl);
            }
        }
    }

    /** All of one watcher's watches on one path. */
    private final class Watch {
        final Watcher watcher;
        final NodePath path;

        int kinds;

        @Nullable
        Watch older;

        @Nullable
        Watch newer;

        Watch(Watcher watcher, NodePath path) {
            this.watcher = watcher;
            this.path = path;
            older = byPath.put(path, this);
            if (older != null) {
                older.newer = this;
            }
        }

        void set(int added) {
            become(kinds | added);
        }

        void clear(int removed) {
            become(kinds & ~removed);
            if (kinds == 0) {
                unlink();
            }
        }

        private void become(int changed) {
            count += Integer.bitCount(changed) - Integer.bitCount(kinds);
            recursiveCount += Integer.bitCount(changed & WatchKind.RECURSIVE.bit())
                    - Integer.bitCount(kinds & WatchKind.RECURSIVE.bit());
            kinds = changed;
        }

        private void unlink() {
            watcher.own.remove(path);
            watcher.account.add(-WATCH_BYTES - path.length());
            if (older != null) {
                older.newer = newer;
            }
            if (newer != null) {
                newer.older = older;
            } else if (older != null) {
                byPath.put(path, older);
            } else {
                byPath.remove(path);
            }
        }
    }
}
