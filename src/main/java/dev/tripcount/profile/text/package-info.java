/** How numbers, names and settings read and are checked. */
@NullMarked
package dev.tripcount.profile.text;

import org.jspecify.annotations.NullMarked;
