/** A run's advice in the API and on pages, and its dismissal. */
@NullMarked
package dev.tripcount.run.advice;

import org.jspecify.annotations.NullMarked;
