/** Named values, and their JSON. */
@NullMarked
package io.paddock.json;

import org.jspecify.annotations.NullMarked;
