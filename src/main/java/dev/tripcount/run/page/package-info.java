/** The pages of one run, and their charts. */
@NullMarked
package dev.tripcount.run.page;

import org.jspecify.annotations.NullMarked;
