/** What the launcher's platform does for a server, where Karaf installs the bundles. */
@NullMarked
package io.paddock.karaf;

import org.jspecify.annotations.NullMarked;
