/** The difference between two profiles, and the rule that tells a regression from noise. */
@NullMarked
package dev.tripcount.diff;

import org.jspecify.annotations.NullMarked;
