/** Answers questions about one run, for the API and the pages alike. */
@NullMarked
package dev.tripcount.run.query;

import org.jspecify.annotations.NullMarked;
