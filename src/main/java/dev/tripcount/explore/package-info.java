/** A run's pages and tables, flame graphs, comparisons and exports. */
@NullMarked
package dev.tripcount.explore;

import org.jspecify.annotations.NullMarked;
