/** Derives finding states and verdicts from measurements and sign-offs on every read, and adds them to runs. */
@NullMarked
package dev.tripcount.review.verdict;

import org.jspecify.annotations.NullMarked;
