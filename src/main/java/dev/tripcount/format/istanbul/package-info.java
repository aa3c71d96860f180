/** Istanbul's JSON, from nyc, c8, Jest and Vitest. */
@NullMarked
package dev.tripcount.format.istanbul;

import org.jspecify.annotations.NullMarked;
