/** Builds trees of stacks, and sums them. */
@NullMarked
package dev.tripcount.profile.stacks;

import org.jspecify.annotations.NullMarked;
