package io.paddock.quorum.net;

import io.paddock.quorum.zab.Message;

/** What a {@link Mesh} reports, on its event loop. The first four are the inputs of {@link io.paddock.quorum.zab.Zab}. */
public interface MeshListener {
    void connected(long peer);

    void disconnected(long peer, String reason);

    void received(long peer, Message message);

    void knocked(long claimedId);

    /** Another process holds one of this member's peer ports. */
    void portTaken(String problem);
}
