/** Reads zip and tar archives. No entry is ever written to a path that it names. */
@NullMarked
package dev.tripcount.format.archive;

import org.jspecify.annotations.NullMarked;
