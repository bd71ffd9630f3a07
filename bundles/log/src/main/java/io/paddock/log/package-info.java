/** Log levels, the log file, and the bridge from the OSGi log to slf4j. */
@NullMarked
package io.paddock.log;

import org.jspecify.annotations.NullMarked;
