/** Measures each commit against its baseline, and again when the baseline changes. Independent of sign-off. */
@NullMarked
package dev.tripcount.review.measurement;

import org.jspecify.annotations.NullMarked;
