/** The {@code digest} ACL scheme: a user name and a password. */
@NullMarked
package io.paddock.auth.digest;

import org.jspecify.annotations.NullMarked;
