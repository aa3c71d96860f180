/** speedscope's JSON, which many profilers write. */
@NullMarked
package dev.tripcount.format.speedscope;

import org.jspecify.annotations.NullMarked;
