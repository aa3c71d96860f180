/** How a program, a function or a site has changed along the main branch. */
@NullMarked
package dev.tripcount.trend;

import org.jspecify.annotations.NullMarked;
