/** The part of the heap that uploads, checks and pages share. */
@NullMarked
package dev.tripcount.run.memory;

import org.jspecify.annotations.NullMarked;
