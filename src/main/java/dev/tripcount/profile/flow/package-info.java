/** Control flow, for those who find loops. */
@NullMarked
package dev.tripcount.profile.flow;

import org.jspecify.annotations.NullMarked;
