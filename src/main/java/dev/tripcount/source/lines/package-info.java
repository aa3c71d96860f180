/** A run's figures for each line, beside its sources: the API and the source view. */
@NullMarked
package dev.tripcount.source.lines;

import org.jspecify.annotations.NullMarked;
