/** Runs the journal in a server: directories, threads, settings, and providers that come and go. */
@NullMarked
package io.paddock.journal.host;

import org.jspecify.annotations.NullMarked;
