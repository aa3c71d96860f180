/** Matches files and lines through the sources of two runs. */
@NullMarked
package dev.tripcount.diff.source;

import org.jspecify.annotations.NullMarked;
