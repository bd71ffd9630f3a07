/** The components of the bundles that the tests deploy. They run only inside a server. */
@NullMarked
package io.paddock.itests.plugins.editions;

import org.jspecify.annotations.NullMarked;
