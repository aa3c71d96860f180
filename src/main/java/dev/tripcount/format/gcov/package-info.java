/** The JSON of {@code gcov --json-format}. See gcov.cc in GCC. */
@NullMarked
package dev.tripcount.format.gcov;

import org.jspecify.annotations.NullMarked;
