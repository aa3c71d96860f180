/** Work that a write leaves to be done: its queue, which is a table, and the worker that does it. */
@NullMarked
package dev.tripcount.storage.job;

import org.jspecify.annotations.NullMarked;
