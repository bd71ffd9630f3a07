/**
 * The journal's core, which has no thread, clock or file of its own. In reading order:
 *
 * <ol>
 *   <li>A write: {@code DurableJournal} puts it on the {@code CallQueue}, and {@code LogWriter} appends a {@code Batch}.
 *   <li>The {@code Manifest} says which history the files make up.
 *   <li>A checkpoint: {@code CheckpointTrigger} says when, {@code Checkpointer} runs it, {@code Checkpoints} stores it.
 *   <li>A start: {@code Recovery} uses {@code SnapshotLoader}, and then {@code Replay}.
 *   <li>A change of provider: {@code LogMove} and {@code SnapshotMove}.
 *   <li>For the tools: {@code DiskReader} over read-only views, and {@code Seeding}.
 * </ol>
 */
@NullMarked
package io.paddock.journal;

import org.jspecify.annotations.NullMarked;
