/** What profiles from production say of the functions that the workloads run. */
@NullMarked
package dev.tripcount.production;

import org.jspecify.annotations.NullMarked;
