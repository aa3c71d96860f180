/** Keeps profiles and the files that they came from in the database. docs/storage.md describes the layout. */
@NullMarked
package dev.tripcount.run.store;

import org.jspecify.annotations.NullMarked;
