/** Makes runs: from the files that are sent, and by merging other runs. */
@NullMarked
package dev.tripcount.run.upload;

import org.jspecify.annotations.NullMarked;
