/** Compares any two runs. */
@NullMarked
package dev.tripcount.run.compare;

import org.jspecify.annotations.NullMarked;
