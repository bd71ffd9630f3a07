package io.paddock.journal;

import io.paddock.api.platform.Halt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * What a journal runs on. Each executor runs its tasks one at a time, in order, and never inside {@code execute}.
 *
 * @param log appends and syncs
 * @param reads reads the log, and shortens it
 * @param checkpoints uses the snapshot store
 * @param settings asked at each use, so that changes apply at once
 * @param await returns once the future is done, while the executors go on; only {@code close} uses it
 */
public record Environment(
        Executor log,
        Executor reads,
        Executor checkpoints,
        LongSupplier nanoClock,
        Supplier<JournalSettings> settings,
        Halt halt,
        Consumer<CompletableFuture<?>> await) {}
