/** Stores the sources of commits and runs, and matches a profile's files to them. */
@NullMarked
package dev.tripcount.source;

import org.jspecify.annotations.NullMarked;
