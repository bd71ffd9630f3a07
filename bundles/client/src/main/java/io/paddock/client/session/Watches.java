package io.paddock.client.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.paddock.api.ErrorCode;
import io.paddock.api.client.WatchEvent;
import io.paddock.api.client.Watcher;
import io.paddock.protocol.NodePath;
import io.paddock.protocol.WatchKind;
import io.paddock.protocol.client.Call;
import io.paddock.protocol.client.Calls;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One client's watchers, by path. */
final class Watches {
    private static final int RESTORE_BATCH_BYTES = 128 << 10;

    /** In the order of the lists of a setWatches request. */
    enum Kind {
        DATA(WatchKind.DATA),
        EXIST(WatchKind.DATA),
        CHILD(WatchKind.CHILD),
        PERSISTENT(WatchKind.PERSISTENT),
        RECURSIVE(WatchKind.RECURSIVE);

        private final WatchKind onServer;

        Kind(WatchKind onServer) {
            this.onServer = onServer;
        }

        private boolean hears(WatchEvent.Type type) {
            return switch (this) {
                case DATA, EXIST, RECURSIVE -> type != WatchEvent.Type.CHILDREN_CHANGED;
                case CHILD -> type == WatchEvent.Type.CHILDREN_CHANGED || type == WatchEvent.Type.DELETED;
                case PERSISTENT -> true;
            };
        }
    }

    /** It is listed from its request on, so that it can be taken back, but hears events only from the reply on. */
    static final class Watch {
        private final String path;
        private final Watcher watcher;
        private Kind kind;
        private boolean armed;

        Watch(String path, Kind kind, Watcher watcher) {
            this.path = path;
            this.kind = kind;
            this.watcher = watcher;
        }
    }

    private final Map<String, List<Watch>> byPath = new HashMap<>();

    void add(Watch watch) {
        byPath.computeIfAbsent(watch.path, path -> new ArrayList<>(1)).add(watch);
    }

    /** Takes in the outcome of the request that sets {@code watch}. */
    void settle(Watch watch, ErrorCode code) {
        boolean set = code == ErrorCode.OK || (code == ErrorCode.NO_NODE && watch.kind == Kind.EXIST);
        if (code == ErrorCode.OK && watch.kind == Kind.EXIST) {
            watch.kind = Kind.DATA;
        }
        boolean repeated = on(watch.path).stream()
                .anyMatch(other -> other.armed && other.kind == watch.kind && other.watcher.equals(watch.watcher));
        if (set && !repeated) {
            watch.armed = true;
        } else {
            drop(watch.path, watch::equals);
        }
    }

    /** Returns the requests that remove from the server what nobody here needs any more. */
    List<Call<Void>> remove(String path, Watcher watcher) {
        Set<WatchKind> unused = kindsOn(path);
        drop(path, watch -> watch.watcher.equals(watcher));
        unused.removeAll(kindsOn(path));
        return unused.stream().map(kind -> Calls.removeWatches(path, kind)).toList();
    }

    /** Returns whom to tell, and forgets the watches that this uses up. */
    Set<Watcher> fire(WatchEvent event) {
        var told = new LinkedHashSet<Watcher>();
        drop(event.path(), watch -> {
            boolean hears = watch.armed && watch.kind.hears(event.type());
            if (hears) {
                told.add(watch.watcher);
            }
            return hears && watch.kind != Kind.PERSISTENT && watch.kind != Kind.RECURSIVE;
        });
        if (Kind.RECURSIVE.hears(event.type())) {
            NodePath.of(event.path())
                    .forEachAncestor(ancestor -> on(ancestor.toString()).stream()
                            .filter(watch -> watch.armed && watch.kind == Kind.RECURSIVE)
                            .forEach(watch -> told.add(watch.watcher)));
        }
        return told;
    }

    /** The requests that set every watch again on a new connection. */
    List<Call<Void>> restore(long seenZxid, int requestLimit) {
        int limit = Math.min(RESTORE_BATCH_BYTES, requestLimit / 2);
        var calls = new ArrayList<Call<Void>>();
        List<List<String>> lists = List.of();
        int bytes = limit;
        for (var entry : byPath.entrySet()) {
            List<Kind> kinds = entry.getValue().stream()
                    .filter(watch -> watch.armed)
                    .map(watch -> watch.kind)
                    .distinct()
                    .toList();
            for (Kind kind : kinds) {
                int size = Integer.BYTES + entry.getKey().getBytes(UTF_8).length;
                if (bytes + size > limit) {
                    lists = Stream.<List<String>>generate(ArrayList::new)
                            .limit(Kind.values().length)
                            .toList();
                    calls.add(Calls.setWatches(seenZxid, lists));
                    bytes = 0;
                }
                lists.get(List.of(Kind.values()).indexOf(kind)).add(entry.getKey());
                bytes += size;
            }
        }
        return calls;
    }

    void clear() {
        byPath.clear();
    }

    private List<Watch> on(String path) {
        return byPath.getOrDefault(path, List.of());
    }

    private Set<WatchKind> kindsOn(String path) {
        var kinds = EnumSet.noneOf(WatchKind.class);
        on(path).forEach(watch -> kinds.add(watch.kind.onServer));
        return kinds;
    }

    private void drop(String path, Predicate<Watch> which) {
        byPath.computeIfPresent(path, (key, watches) -> {
            watches.removeIf(which);
            return watches.isEmpty() ? null : watches;
        });
    }
}
