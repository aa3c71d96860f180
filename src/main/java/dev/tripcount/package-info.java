/** The application. Each sub-package is one feature; docs/reference/architecture.md shows how they fit. */
@NullMarked
package dev.tripcount;

import org.jspecify.annotations.NullMarked;
