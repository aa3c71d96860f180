/** Turns files into profiles and back. Each sub-package is one format, registered in {@link Formats}. */
@NullMarked
package dev.tripcount.format;

import org.jspecify.annotations.NullMarked;
