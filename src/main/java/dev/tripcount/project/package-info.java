/** Projects and their settings. */
@NullMarked
package dev.tripcount.project;

import org.jspecify.annotations.NullMarked;
