package io.paddock.shell.output;

import io.paddock.json.Fields;
import java.io.Closeable;
import java.io.IOException;

/** Any number of results, printed as they come. Each is a row of {@link Fields}, or else a line. */
public interface Listing extends Closeable {
    void add(Object item) throws IOException;
}
