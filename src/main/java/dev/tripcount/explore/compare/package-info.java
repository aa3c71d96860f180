/** Compares any two runs. */
@NullMarked
package dev.tripcount.explore.compare;

import org.jspecify.annotations.NullMarked;
