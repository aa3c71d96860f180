/** Go's counts of blocks, with their functions, branches and loops where the sources are known. */
@NullMarked
package dev.tripcount.format.gocover;

import org.jspecify.annotations.NullMarked;
