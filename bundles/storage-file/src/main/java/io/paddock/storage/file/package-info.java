/** The providers named {@code file}: a segmented log, and each snapshot whole in one file. */
@NullMarked
package io.paddock.storage.file;

import org.jspecify.annotations.NullMarked;
