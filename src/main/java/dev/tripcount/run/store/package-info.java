/** Keeps profiles and the files that they came from in the database. docs/reference/storage.md describes the layout. */
@NullMarked
package dev.tripcount.run.store;

import org.jspecify.annotations.NullMarked;
