/** LLVM's counter records, and the sections that follow from them. */
@NullMarked
package dev.tripcount.profile.llvm;

import org.jspecify.annotations.NullMarked;
