/** Commits and their parents, pull requests, and each commit's baseline. It knows runs only by their place in history. */
@NullMarked
package dev.tripcount.commit;

import org.jspecify.annotations.NullMarked;
