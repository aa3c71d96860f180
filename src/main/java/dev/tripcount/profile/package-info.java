/** The immutable profile model, and what users of the collector can reach from it, which is released and stays here. */
@NullMarked
package dev.tripcount.profile;

import org.jspecify.annotations.NullMarked;
