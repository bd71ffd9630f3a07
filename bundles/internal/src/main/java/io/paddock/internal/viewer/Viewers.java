package io.paddock.internal.viewer;

import io.paddock.api.acl.AuthenticationException;
import io.paddock.api.acl.Peer;
import io.paddock.api.viewer.Viewer;
import org.osgi.annotation.versioning.ProviderType;

/** Lets a bundle see the tree as somebody else would, with no session. It works without a leader too. */
@ProviderType
public interface Viewers {
    /** Whoever is at {@code peer}, with only the identities that the address gives. */
    Viewer anonymous(Peer peer);

    /** The same, after presenting {@code credentials} as {@code addAuth} would. It waits for the scheme's provider. */
    Viewer signIn(Peer peer, String scheme, byte[] credentials) throws AuthenticationException, InterruptedException;
}
