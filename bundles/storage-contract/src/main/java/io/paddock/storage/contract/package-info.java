/** Tests for storage providers: extend a contract in your own tests, and give it your provider. */
@NullMarked
package io.paddock.storage.contract;

import org.jspecify.annotations.NullMarked;
