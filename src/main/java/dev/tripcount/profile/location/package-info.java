/** Places in the code. */
@NullMarked
package dev.tripcount.profile.location;

import org.jspecify.annotations.NullMarked;
