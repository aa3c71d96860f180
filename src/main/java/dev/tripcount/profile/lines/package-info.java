/** Figures for each line of source. */
@NullMarked
package dev.tripcount.profile.lines;

import org.jspecify.annotations.NullMarked;
