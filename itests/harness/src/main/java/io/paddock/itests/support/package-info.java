/** What tests drive servers with: clients, commands and a JUnit extension. Start at {@code Servers}. */
@NullMarked
package io.paddock.itests.support;

import org.jspecify.annotations.NullMarked;
