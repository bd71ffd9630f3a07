package io.paddock.console;

import io.paddock.api.viewer.Viewer;
import io.paddock.internal.admin.Safeguards;
import io.paddock.internal.monitor.Health;
import io.paddock.internal.monitor.Monitor;
import io.paddock.internal.monitor.ServerStatus;
import java.util.ArrayList;
import java.util.List;

/** What every tab shows: this server, who is looking, and anything that needs attention. */
record HeaderView(long serverId, String mode, String version, List<String> viewer, List<String> alarms) {
    static HeaderView of(Monitor monitor, Safeguards safeguards, Viewer viewer) {
        ServerStatus status = monitor.status();
        List<String> alarms = new ArrayList<>();
        Health ready = monitor.ready();
        if (!ready.ok()) {
            alarms.add(ready.reason());
        }
        if (!safeguards.digestAlarm().isEmpty()) {
            alarms.add(safeguards.digestAlarm());
        }
        if (safeguards.treeBytes() >= safeguards.treeLimitBytes() * 0.95) {
            alarms.add("The tree is about as large as " + safeguards.treeLimitCause()
                    + " allows. Writes that grow it past that fail.");
        }
        return new HeaderView(
                status.serverId(),
                status.mode(),
                status.version(),
                viewer.identities().stream()
                        .map(identity -> identity.scheme() + ":" + identity.id())
                        .toList(),
                alarms);
    }
}
