/** Grouping, focusing and hiding, which make one profile of another. */
@NullMarked
package dev.tripcount.profile.filter;

import org.jspecify.annotations.NullMarked;
