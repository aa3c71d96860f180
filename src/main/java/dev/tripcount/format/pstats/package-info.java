/** Python's cProfile files. */
@NullMarked
package dev.tripcount.format.pstats;

import org.jspecify.annotations.NullMarked;
