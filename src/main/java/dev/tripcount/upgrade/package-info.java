/** Finishes, before the server takes requests, what a migration cannot do without the readers and the blob store. */
@NullMarked
package dev.tripcount.upgrade;

import org.jspecify.annotations.NullMarked;
