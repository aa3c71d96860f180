/** Traces a finding to its lines of code, through the diff of the sources. */
@NullMarked
package dev.tripcount.review.cause;

import org.jspecify.annotations.NullMarked;
