/** Runs: stored profiles with their labels. The sub-packages take them in, keep them, query, show and export them. */
@NullMarked
package dev.tripcount.run;

import org.jspecify.annotations.NullMarked;
