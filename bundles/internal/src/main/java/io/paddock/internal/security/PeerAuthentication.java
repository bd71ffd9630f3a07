package io.paddock.internal.security;

import io.paddock.api.acl.AuthenticationException;
import java.util.Set;
import org.osgi.annotation.versioning.ProviderType;

/** Has members prove themselves to each other, before they say anything else. */
@ProviderType
public interface PeerAuthentication {
    /** One end of one exchange. Call it off the event loop, one call at a time. */
    interface Exchange {
        /** Answers the other end's token, and may block. The caller starts, from an empty one. */
        byte[] answer(byte[] token) throws AuthenticationException;

        /** Whether the other end has proved itself. The last answer may still have to be sent. */
        boolean isComplete();
    }

    Exchange dial(String host);

    /** Takes the hosts in the members' {@code server.N} lines. */
    Exchange accept(Set<String> memberHosts);
}
