package io.paddock.api.transport;

import org.osgi.annotation.versioning.ProviderType;

/** The server's end of a {@link Link}. No call comes from inside a call to the link. */
@ProviderType
public interface Receiver {
    /** One message, without its length. The array is only lent for the call. */
    void frame(byte[] bytes, int offset, int length);

    /** The link was not {@linkplain Link#hasRoom roomy}, and now is. */
    void drained();

    /** The link is closed, by either side. It is the last call. */
    void closed();
}
