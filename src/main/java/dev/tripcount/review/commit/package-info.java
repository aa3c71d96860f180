/** Joins the checks of all a commit's workloads into one verdict. */
@NullMarked
package dev.tripcount.review.commit;

import org.jspecify.annotations.NullMarked;
