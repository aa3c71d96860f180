/** V8's precise coverage. */
@NullMarked
package dev.tripcount.format.v8;

import org.jspecify.annotations.NullMarked;
