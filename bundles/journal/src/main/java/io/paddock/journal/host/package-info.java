/**
 * Runs the journal in a server. {@code StorageComponent} offers a {@code DirectoryStorage}, which opens an {@code
 * OpenStorage}: the journal with its threads and {@code Providers}. A provider's instance sits in a {@code Slot}, so that
 * it can be replaced, and a {@code Mover} hands its data to another. The tools use {@code OfflineDirectories}.
 */
@NullMarked
package io.paddock.journal.host;

import org.jspecify.annotations.NullMarked;
