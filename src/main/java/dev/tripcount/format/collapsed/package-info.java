/** Collapsed, or folded, stacks: lines of {@code root;…;leaf weight}, as FlameGraph's scripts and many profilers write. */
@NullMarked
package dev.tripcount.format.collapsed;

import org.jspecify.annotations.NullMarked;
