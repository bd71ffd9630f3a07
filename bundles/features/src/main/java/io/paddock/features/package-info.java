/** Installs features and drop-ins, all or nothing, and starts and stops the server. */
@NullMarked
package io.paddock.features;

import org.jspecify.annotations.NullMarked;
