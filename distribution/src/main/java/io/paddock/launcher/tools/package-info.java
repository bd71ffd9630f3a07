/** The verbs that check and copy a server's data. */
@NullMarked
package io.paddock.launcher.tools;

import org.jspecify.annotations.NullMarked;
