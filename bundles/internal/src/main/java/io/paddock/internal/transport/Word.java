package io.paddock.internal.transport;

import io.paddock.api.acl.Peer;
import java.util.concurrent.CompletableFuture;
import org.osgi.annotation.versioning.ProviderType;

/** A four-letter word that the server knows. */
@ProviderType
public interface Word {
    /** How many bytes must follow the word before it can be answered. */
    int argumentBytes();

    /** Returns at once. The answer, which never fails, may come on any thread; send it, and close. */
    CompletableFuture<byte[]> answer(Peer asker, byte[] argument);
}
