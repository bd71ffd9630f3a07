package io.paddock.log;

import ch.qos.logback.core.FileAppender;
import ch.qos.logback.core.rolling.RollingPolicy;
import ch.qos.logback.core.rolling.RolloverFailure;
import ch.qos.logback.core.rolling.helper.CompressionMode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Rotates {@code x} to {@code x.1} and so on. Logback's own policy reads a path as a pattern, and fails on a {@code %}. */
record NumberedFiles(Path path, int kept) implements RollingPolicy {
    static Path older(Path path, int number) {
        return path.resolveSibling(path.getFileName() + "." + number);
    }

    @Override
    public void rollover() {
        try {
            for (int number = kept; number > 0; number--) {
                Path newer = number == 1 ? path : older(path, number - 1);
                if (Files.exists(newer)) {
                    Files.move(newer, older(path, number), StandardCopyOption.REPLACE_EXISTING);
                }
            }
        } catch (IOException e) {
            throw new RolloverFailure("Cannot rotate " + path, e);
        }
    }

    @Override
    public String getActiveFileName() {
        return path.toString();
    }

    @Override
    public CompressionMode getCompressionMode() {
        return CompressionMode.NONE;
    }

    @Override
    public void setParent(FileAppender<?> appender) {}

    @Override
    public void start() {}

    @Override
    public void stop() {}

    @Override
    public boolean isStarted() {
        return true;
    }
}
