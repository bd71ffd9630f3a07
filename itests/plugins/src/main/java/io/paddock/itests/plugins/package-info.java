/** Changes running servers under load, and checks what their clients notice. */
@NullMarked
package io.paddock.itests.plugins;

import org.jspecify.annotations.NullMarked;
