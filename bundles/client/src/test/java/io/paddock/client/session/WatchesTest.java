package io.paddock.client.session;

import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.api.ErrorCode;
import io.paddock.api.client.WatchEvent;
import io.paddock.api.client.Watcher;
import io.paddock.client.session.Watches.Kind;
import io.paddock.client.session.Watches.Watch;
import org.junit.jupiter.api.Test;

class WatchesTest {
    private static final WatchEvent DELETED = new WatchEvent(WatchEvent.Type.DELETED, "/a", 1);

    private final Watches watches = new Watches();
    private final Watcher watcher = event -> {};

    @Test
    void anEventBeforeTheReplyLeavesTheRequestedWatchInPlace() {
        watches.settle(ask(Kind.DATA, watcher), ErrorCode.OK);
        Watch second = ask(Kind.DATA, watcher);
        assertThat(watches.fire(DELETED)).containsExactly(watcher);
        assertThat(watches.fire(DELETED)).isEmpty();

        watches.settle(second, ErrorCode.OK);
        assertThat(watches.fire(DELETED)).containsExactly(watcher);
        assertThat(watches.restore(1, 1 << 20)).isEmpty();
    }

    @Test
    void theReplyToAWatchThatWasTakenBackArmsNothing() {
        Watch first = ask(Kind.EXIST, watcher);
        assertThat(watches.remove("/a", watcher)).hasSize(1);
        Watch second = ask(Kind.EXIST, watcher);
        watches.settle(first, ErrorCode.OK);
        assertThat(watches.fire(DELETED)).isEmpty();

        watches.settle(second, ErrorCode.NO_AUTH);
        assertThat(watches.remove("/a", watcher)).isEmpty();
    }

    @Test
    void theServersWatchGoesWithItsLastWatcher() {
        Watcher other = event -> {};
        watches.settle(ask(Kind.EXIST, watcher), ErrorCode.NO_NODE);
        watches.settle(ask(Kind.DATA, other), ErrorCode.OK);
        assertThat(watches.remove("/a", other)).isEmpty();
        assertThat(watches.remove("/a", watcher)).hasSize(1);
    }

    private Watch ask(Kind kind, Watcher who) {
        var watch = new Watch("/a", kind, who);
        watches.add(watch);
        return watch;
    }
}
