/** How every feature writes to the database. */
@NullMarked
package dev.tripcount.storage;

import org.jspecify.annotations.NullMarked;
