/** Compares two profiles, and distinguishes regressions from noise. */
@NullMarked
package dev.tripcount.diff;

import org.jspecify.annotations.NullMarked;
