/** Who is in an ensemble, as values: {@code server.N} lines, quorums and reconfig requests. */
@NullMarked
package io.paddock.quorum.membership;

import org.jspecify.annotations.NullMarked;
