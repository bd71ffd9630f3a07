/** ACL schemes, and the identities that they give to connections. */
@NullMarked
package io.paddock.server.acl;

import org.jspecify.annotations.NullMarked;
