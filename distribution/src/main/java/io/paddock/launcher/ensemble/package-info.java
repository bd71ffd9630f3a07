/** Runs a throwaway ensemble for drills. */
@NullMarked
package io.paddock.launcher.ensemble;

import org.jspecify.annotations.NullMarked;
