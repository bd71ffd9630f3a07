package io.paddock.internal.transport;

import org.osgi.annotation.versioning.ProviderType;

/** The server's end of a {@link Link}. No call comes from inside a call to the link. */
@ProviderType
public interface Receiver {
    /** Frames up to this length need no {@link #admits}. */
    int SMALL_FRAME_BYTES = 2048;

    /**
     * Whether there is room for the next frame, which is a long one. Ask before gathering it, as often as is convenient.
     * With a no the server pauses the link, and resumes it when it is time to ask again.
     */
    default boolean admits(int length) {
        return true;
    }

    /** One message, without its length. The array is only lent for the call. */
    void frame(byte[] bytes, int offset, int length);

    /** The link was not {@linkplain Link#hasRoom roomy}, and now is. */
    void drained();

    /** The link is closed, by either side. It is the last call. */
    void closed();
}
