/** Adds profiles up. */
@NullMarked
package dev.tripcount.profile.merge;

import org.jspecify.annotations.NullMarked;
