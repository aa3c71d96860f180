/** The text that perf script prints. */
@NullMarked
package dev.tripcount.format.perf;

import org.jspecify.annotations.NullMarked;
