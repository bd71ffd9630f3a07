package io.paddock.simulator.client;

import io.paddock.simulator.ensemble.Ledger;
import io.paddock.tree.Session;

/** What a client knows of its session, and what the history has done to it. */
final class ClientSession {
    final Client client;
    final long id;
    final byte[] password;
    final WatchModel watches;

    /** The highest zxid of any reply. */
    long seenZxid;

    /** The serial number of the last write that took effect. */
    long lastSerial;

    /** When the last answered request was sent, and to whom. */
    long renewedAt;

    long renewedBy;

    /** When the last two resumes were committed. */
    long resumedAt = -1;

    long resumedBeforeAt = -1;

    ClientSession(Client client, long id, byte[] password, Ledger ledger) {
        this.client = client;
        this.id = id;
        this.password = password;
        this.watches = new WatchModel(ledger, client.toString());
    }

    @Override
    public String toString() {
        return "session " + Session.describe(id) + " of " + client;
    }
}
