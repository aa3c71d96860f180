/** The immutable profile model, its rules, merging and hints. It uses only the JDK. */
@NullMarked
package dev.tripcount.profile;

import org.jspecify.annotations.NullMarked;
