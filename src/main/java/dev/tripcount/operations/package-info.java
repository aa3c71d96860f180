/** Data maintenance: backup, restore, compaction and retention. */
@NullMarked
package dev.tripcount.operations;

import org.jspecify.annotations.NullMarked;
