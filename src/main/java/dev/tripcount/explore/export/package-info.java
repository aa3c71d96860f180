/** Hands a run back: as it was sent, or written afresh. */
@NullMarked
package dev.tripcount.explore.export;

import org.jspecify.annotations.NullMarked;
