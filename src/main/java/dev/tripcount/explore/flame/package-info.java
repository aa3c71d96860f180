/** Hot paths: flame graphs, of one run or of two overlaid, and the heaviest stacks. */
@NullMarked
package dev.tripcount.explore.flame;

import org.jspecify.annotations.NullMarked;
