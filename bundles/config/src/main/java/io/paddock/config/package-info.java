/** Reads, checks and routes settings: each key goes to the components that declare it. */
@NullMarked
package io.paddock.config;

import org.jspecify.annotations.NullMarked;
