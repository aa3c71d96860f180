/** Source maps, which lead from generated JavaScript to the lines that were written. */
@NullMarked
package dev.tripcount.format.sourcemap;

import org.jspecify.annotations.NullMarked;
