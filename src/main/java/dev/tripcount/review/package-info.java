/** Judges each run against its baseline, and keeps the result. Its sub-packages report it and show its history. */
@NullMarked
package dev.tripcount.review;

import org.jspecify.annotations.NullMarked;
