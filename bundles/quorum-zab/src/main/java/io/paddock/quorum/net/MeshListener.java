package io.paddock.quorum.net;

import io.paddock.quorum.zab.Message;

/** What a {@link Mesh} reports and asks, on its event loop. All but the last are described in {@link io.paddock.quorum.zab.Zab}. */
public interface MeshListener {
    void connected(long peer);

    void disconnected(long peer, String reason);

    void receiving(long peer);

    void received(long peer, Message message);

    void knocked(long claimedId);

    void claimed(long claimedId);

    boolean isFounded();

    /** Another process holds one of this member's peer ports. */
    void portTaken(String problem);
}
