/** LCOV's tracefiles. See the geninfo manual. */
@NullMarked
package dev.tripcount.format.lcov;

import org.jspecify.annotations.NullMarked;
