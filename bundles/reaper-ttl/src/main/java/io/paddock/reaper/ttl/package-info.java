/** Deletes TTL nodes whose time is up. */
@NullMarked
package io.paddock.reaper.ttl;

import org.jspecify.annotations.NullMarked;
