/** The server's side of the operator's services. */
@NullMarked
package io.paddock.server.admin;

import org.jspecify.annotations.NullMarked;
