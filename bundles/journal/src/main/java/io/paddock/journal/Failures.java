package io.paddock.journal;

import java.io.IOException;
import java.nio.file.FileSystemException;

/** Words for exceptions. */
public final class Failures {
    private Failures() {}

    /** The message, after the exception's type where that is most of the information. */
    public static String describe(Throwable failure) {
        String message = failure.getMessage();
        boolean speaksForItself = failure instanceof IOException && !(failure instanceof FileSystemException);
        return speaksForItself && message != null ? message : failure.toString();
    }
}
