/** The {@code ip} ACL scheme: a client's address. */
@NullMarked
package io.paddock.auth.ip;

import org.jspecify.annotations.NullMarked;
