package io.paddock.client.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.paddock.api.ErrorCode;
import io.paddock.api.client.WatchEvent;
import io.paddock.api.client.Watcher;
import io.paddock.protocol.NodePath;
import io.paddock.protocol.WatchKind;
import io.paddock.protocol.client.Call;
import io.paddock.protocol.client.Calls;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One client's watchers, by kind and path. Adding or removing one costs the same however many share its path. */
final class Watches {
    private static final int RESTORE_BATCH_BYTES = 128 << 10;
    private static final List<Kind> KINDS = List.of(Kind.values());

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

        private boolean lasts() {
            return this == PERSISTENT || this == RECURSIVE;
        }

        private boolean hears(WatchEvent.Type type) {
            return switch (this) {
                case DATA, EXIST, RECURSIVE -> type != WatchEvent.Type.CHILDREN_CHANGED;
                case CHILD -> type == WatchEvent.Type.CHILDREN_CHANGED || type == WatchEvent.Type.DELETED;
                case PERSISTENT -> true;
            };
        }
    }

    /** What one request asks for. */
    static final class Watch {
        private final String path;
        private final Kind kind;
        private final Watcher watcher;
        private @Nullable Interest interest;

        Watch(String path, Kind kind, Watcher watcher) {
            this.path = path;
            this.kind = kind;
            this.watcher = watcher;
        }
    }

    /** It is listed from its request on, so that it can be taken back, but hears events only from the reply on. */
    private static final class Interest {
        private int unanswered;
        private boolean armed;

        boolean isIdle() {
            return unanswered == 0 && !armed;
        }
    }

    private final Map<Kind, Map<String, Map<Watcher, Interest>>> byKind = new EnumMap<>(Kind.class);

    void add(Watch watch) {
        Interest interest = enlist(watch.kind, watch.path, watch.watcher);
        interest.unanswered++;
        watch.interest = interest;
    }

    /** Takes in the outcome of the request that sets {@code watch}. */
    void settle(Watch watch, ErrorCode code) {
        Interest interest = on(watch.kind, watch.path).get(watch.watcher);
        if (interest == null || !interest.equals(watch.interest)) {
            return;
        }
        interest.unanswered--;
        if (code == ErrorCode.OK && watch.kind == Kind.EXIST) {
            enlist(Kind.DATA, watch.path, watch.watcher).armed = true;
        } else if (code == ErrorCode.OK || (code == ErrorCode.NO_NODE && watch.kind == Kind.EXIST)) {
            interest.armed = true;
        }
        if (interest.isIdle()) {
            change(watch.kind, watch.path, watchers -> watchers.remove(watch.watcher));
        }
    }

    /** Returns the requests that remove from the server what nobody here needs any more. */
    List<Call<Void>> remove(String path, Watcher watcher) {
        Set<WatchKind> unused = kindsOn(path);
        for (Kind kind : KINDS) {
            change(kind, path, watchers -> watchers.remove(watcher));
        }
        unused.removeAll(kindsOn(path));
        return unused.stream().map(kind -> Calls.removeWatches(path, kind)).toList();
    }

    /** Returns whom to tell, and forgets the watches that this uses up. */
    Set<Watcher> fire(WatchEvent event) {
        var told = new LinkedHashSet<Watcher>();
        for (Kind kind : KINDS) {
            if (kind.hears(event.type())) {
                fire(kind, event.path(), told);
            }
        }
        if (Kind.RECURSIVE.hears(event.type()) && !paths(Kind.RECURSIVE).isEmpty()) {
            NodePath.of(event.path()).forEachAncestor(ancestor -> fire(Kind.RECURSIVE, ancestor.toString(), told));
        }
        return told;
    }

    private void fire(Kind kind, String path, Set<Watcher> told) {
        change(kind, path, watchers -> {
            watchers.forEach((watcher, interest) -> {
                if (interest.armed) {
                    told.add(watcher);
                    interest.armed = kind.lasts();
                }
            });
            watchers.values().removeIf(Interest::isIdle);
        });
    }

    /** The requests that set every watch again on a new connection. */
    List<Call<Void>> restore(long seenZxid, int requestLimit) {
        int limit = Math.min(RESTORE_BATCH_BYTES, requestLimit / 2);
        var batches = new ArrayDeque<List<List<String>>>();
        int bytes = limit;
        for (Kind kind : KINDS) {
            for (String path : armedPaths(kind)) {
                int size = Integer.BYTES + path.getBytes(UTF_8).length;
                if (bytes + size > limit) {
                    batches.add(KINDS.stream()
                            .<List<String>>map(each -> new ArrayList<>())
                            .toList());
                    bytes = 0;
                }
                batches.getLast().get(KINDS.indexOf(kind)).add(path);
                bytes += size;
            }
        }
        return batches.stream().map(lists -> Calls.setWatches(seenZxid, lists)).toList();
    }

    void clear() {
        byKind.clear();
    }

    private List<String> armedPaths(Kind kind) {
        return paths(kind).keySet().stream()
                .filter(path -> on(kind, path).values().stream().anyMatch(interest -> interest.armed))
                .toList();
    }

    private Set<WatchKind> kindsOn(String path) {
        var kinds = EnumSet.noneOf(WatchKind.class);
        KINDS.stream().filter(kind -> paths(kind).containsKey(path)).forEach(kind -> kinds.add(kind.onServer));
        return kinds;
    }

    private Map<String, Map<Watcher, Interest>> paths(Kind kind) {
        return byKind.computeIfAbsent(kind, absent -> new HashMap<>());
    }

    private Map<Watcher, Interest> on(Kind kind, String path) {
        return paths(kind).getOrDefault(path, Map.of());
    }

    private Interest enlist(Kind kind, String path, Watcher watcher) {
        return paths(kind)
                .computeIfAbsent(path, absent -> new LinkedHashMap<>(2))
                .computeIfAbsent(watcher, absent -> new Interest());
    }

    /** Forgets a path that {@code edit} leaves without watchers. */
    private void change(Kind kind, String path, Consumer<Map<Watcher, Interest>> edit) {
        paths(kind).computeIfPresent(path, (present, watchers) -> {
            edit.accept(watchers);
            return watchers.isEmpty() ? null : watchers;
        });
    }
}
