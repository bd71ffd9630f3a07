/** Karaf features files: what they define, where their bundles are, and what a choice of features comes to. */
@NullMarked
package io.paddock.features.catalog;

import org.jspecify.annotations.NullMarked;
