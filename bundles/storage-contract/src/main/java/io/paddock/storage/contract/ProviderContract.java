package io.paddock.storage.contract;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.api.storage.StorageProvider;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What every kind of provider promises. Each test starts with an instance opened on an empty directory. */
public abstract class ProviderContract<T extends Closeable> {
    private @Nullable Path directory;
    private @Nullable T instance;

    /** The provider under test. If it splits its data by size, let a few KiB be enough to make it. */
    protected abstract StorageProvider<T> provider();

    @BeforeEach
    final void open(@TempDir Path empty) throws IOException {
        directory = empty;
        instance = provider().open(empty);
    }

    @AfterEach
    final void close() throws IOException {
        instance().close();
    }

    protected final Path directory() {
        return requireNonNull(directory);
    }

    protected final T instance() {
        return requireNonNull(instance);
    }

    /** Closes the instance and opens another on the same directory. */
    protected final void reopen() throws IOException {
        close();
        open(directory());
    }

    /** Bytes that depend only on the arguments. */
    protected static byte[] bytes(long seed, int count) {
        byte[] bytes = new byte[count];
        new SplittableRandom(seed).nextBytes(bytes);
        return bytes;
    }

    @Test
    final void hasANameThatASettingCanHold() {
        assertThat(provider().name()).matches("[a-z0-9-]+");
    }
}
