/** Reports a check: in the API, on its page, in a pull request and in a CI job. */
@NullMarked
package dev.tripcount.review.report;

import org.jspecify.annotations.NullMarked;
