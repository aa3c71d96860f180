/** What is worked out about a whole profile. */
@NullMarked
package dev.tripcount.profile.analysis;

import org.jspecify.annotations.NullMarked;
